"""The operator's manual against the server's settings, metrics and logs."""

import re

import pytest
from click.testing import CliRunner
from prometheus_client import REGISTRY

from spider_race.cli.serve import serve
from tests.support import markdown
from tests.support.needs import ROOT

MANUAL = markdown.read("docs/deploy.md") + markdown.read("docs/operating.md")


def table(title):
    """Return the first two cells of each row that starts with code."""
    return re.findall(r"^\| (`.+?) \| (.+?) \|", markdown.section(MANUAL, title), re.MULTILINE)


def test_it_lists_every_setting_with_its_default():
    listed = dict(table("Settings"))
    assert list(listed) == [f"`{option.opts[0]}`" for option in serve.params]
    for option, shown in zip(serve.params, listed.values(), strict=True):
        if isinstance(option.default, str | int | float):
            assert shown == f"`{option.default}`"
        else:
            assert "`" not in shown


def test_it_lists_every_metric_with_its_type():
    reported = {
        f"`{family.name}{'_total' if family.type == 'counter' else ''}`": family.type
        for family in REGISTRY.collect()
        if family.name.startswith("spider_race") and not family.name.endswith("_created")
    }
    assert dict(table("Metrics")) == reported


def test_it_lists_every_log_event_with_its_level():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "server").rglob("*.py"))
    calls = re.findall(r'\blog\.(\w+)\(\s*"(.+?)"', source)
    logged = {(f"`{event}`", level.replace("exception", "error")) for level, event in calls}
    listed = {(event, level) for events, level in table("Logs") for event in events.split(", ")}
    assert listed == logged


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--invite-origin", "race.test/rooms"),
        ("--allow-origin", "club.test"),
        ("--trusted-proxy", "caddy"),
        ("--operator-key", "short"),
        ("--contact", "javascript:alert(1)"),
        ("--contact", "//race.test"),
        ("--keep-raced", "nan"),
        ("--keep-unraced", "-1"),
    ],
)
def test_a_setting_that_could_not_work_is_named(flag, value, tmp_path):
    # A folder is no database, so not even a value that was let through starts a server.
    result = CliRunner().invoke(serve, [flag, value, "--port=0", f"--database={tmp_path}"])
    assert result.exit_code == 2
    assert f"Invalid value for '{flag}'" in result.stderr
