"""The checks that every page goes through can themselves fail."""

import pytest

from tests.support.browser import assert_accessible
from tests.support.waiting import eventually


async def page_under_csp(open_page, body):
    html = f"<!doctype html><html lang=en><title>Page</title><main><h1>Page</h1>{body}</main>"
    headers = {"Content-Type": "text/html", "Content-Security-Policy": "default-src 'self'"}
    page = await open_page()
    await page.route("**/*", lambda route: route.fulfill(body=html, headers=headers))
    await page.goto("http://page.test/")
    return page


async def test_a_violation_of_the_policy_is_noticed(open_page):
    await page_under_csp(open_page, "<script>1</script>")
    await eventually(lambda: open_page.errors)
    assert "CSP: script-src" in open_page.errors.pop()


async def test_axe_passes_a_sound_page_and_fails_a_nameless_button(open_page):
    await assert_accessible(await page_under_csp(open_page, "<button>Deal</button>"))
    with pytest.raises(AssertionError, match="button-name"):
        await assert_accessible(await page_under_csp(open_page, "<button></button>"))
