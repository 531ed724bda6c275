"""The page of a deal that each plays in their own time."""

PHONE = {"size": (390, 844), "touch": True}


def lines(page, title):
    return page.get_by_role("region", name=title, exact=True).get_by_role("listitem")


async def leave(page):
    await page.goto("about:blank")
