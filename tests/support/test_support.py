"""The checks that other tests lean on can themselves fail."""

import subprocess
import sys

import pytest

from tests.support.browser import assert_accessible
from tests.support.needs import ROOT
from tests.support.server import environment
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


@pytest.mark.parametrize(("ci", "status", "word"), [("", 0, "1 skipped"), ("1", 1, "1 failed")])
def test_a_missing_program_skips_except_under_ci(tmp_path, ci, status, word):
    test = "from tests.support.needs import need\ndef test(): need('no-such-program')\n"
    (tmp_path / "test_it.py").write_text(test)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-ra", "-p", "tests.conftest"],
        cwd=tmp_path,
        env=environment({"CI": ci, "PYTHONPATH": str(ROOT)}),
        capture_output=True,
        text=True,
    )
    assert run.returncode == status, run.stdout
    assert word in run.stdout
    assert "needs no-such-program on PATH" in run.stdout
