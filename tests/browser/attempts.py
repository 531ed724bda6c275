"""The page of a deal that each plays in their own time."""

import signal

PHONE = {"size": (390, 844), "touch": True}


def lines(page, title):
    return page.get_by_role("region", name=title, exact=True).get_by_role("listitem")


async def leave(page):
    await page.goto("about:blank")


def may_leap_to(instant):
    """Return Python to plant in a server, whose clock `leap` then puts on to these milliseconds."""
    return f"""
        import signal, time
        usual, ahead = time.time, []
        time.time = lambda: usual() + sum(ahead)
        signal.signal(signal.SIGUSR1, lambda *_: ahead.append(max(0, {instant / 1000} - usual())))
    """


def leap(server):
    server.process.send_signal(signal.SIGUSR1)
