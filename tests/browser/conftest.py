"""One Chromium for all the tests of a process, and a fresh context in it for each page."""

from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.browser import Pages, launch
from tests.support.waiting import PATIENCE


@pytest.fixture
def _function_scoped_runner(_session_scoped_runner):
    """Have pytest-asyncio run these tests, and every fixture of theirs, on Playwright's loop.

    Its ``loop_scope`` cannot say so of fixtures that other tests share, such as `proxy`.
    """
    return _session_scoped_runner


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def playwright():
    expect.set_options(timeout=PATIENCE * 1000)
    async with async_playwright() as playwright:
        yield playwright


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def _shared_browser(playwright):
    async with await launch(playwright) as browser:
        yield browser


@pytest.fixture
async def browser(_shared_browser):
    yield _shared_browser
    for context in _shared_browser.contexts:
        await context.close()


@pytest.fixture
def open_page(browser):
    """Open pages: ``await open_page(url, size=(360, 640), touch=True)``.

    An uncaught error or a violation of the content security policy in any of them fails the test.
    """
    pages = Pages(browser)
    yield pages
    assert not pages.errors, "\n".join(pages.errors)


@pytest.fixture
async def clients():
    """Keeps the Python clients that are entered in it connected until the test ends."""
    async with AsyncExitStack() as stack:
        yield stack
