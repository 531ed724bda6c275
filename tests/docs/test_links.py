"""The manual's links lead somewhere, and every page can be reached from the README."""

import re

import pytest

from tests.support.markdown import anchors, read
from tests.support.needs import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "protocol" / "PROTOCOL.md"])


def links(page):
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^#)"]*)#?([^)"]*)', read(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_its_file_and_heading(page):
    broken = [
        (target.name, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(read(target)))
    ]
    assert not broken


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    assert set(PAGES) <= {readme, *(target for target, _ in links(readme))}
