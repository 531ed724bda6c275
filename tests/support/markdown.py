"""Reading the docs, so that tests can hold them to what they say."""

import re

from tests.support.needs import ROOT


def read(path):
    return (ROOT / path).read_text("utf-8")


def blocks(text, language):
    """Return the fenced blocks in one language."""
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def section(text, title):
    """Return what lies under a second-level heading."""
    return text.split(f"\n## {title}\n")[1].split("\n## ")[0]


def anchors(text):
    """Return what links call each heading, in order."""
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
