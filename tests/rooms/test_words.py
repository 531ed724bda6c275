"""The server's sentences. That a key exists is for the type checker to say."""

import ast
import tomllib
from pathlib import Path
from string import Formatter

import spider_race
from spider_race.words import templates

PACKAGE = Path(spider_race.__file__).parent
SOURCES = [path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "words" / "keys.py"]
NODES = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_text("utf-8")))]

STORED = {
    f"log_{name}"
    for names in (
        "adjusted announcement announcement_removed as_written awarded called_off chat_closed",
        "chat_opened deal_chosen disqualified drawn ended_early entered event_opened extended held",
        "hold_lifted left locked muted new_link reinstated removed renamed roster scheduled",
        "settings spectator_muted spectator_unmuted start_missed unlocked unmuted unscheduled",
        "voided withdrawn",
    )
    for name in names.split()
}
"""The keys that released servers have written into tournaments' logs."""


def test_a_key_that_is_stored_keeps_its_english():
    assert templates().keys() >= STORED


def test_every_other_key_is_used():
    written = {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert templates().keys() - written - STORED == set()


def test_no_key_has_two_meanings():
    catalogues = (PACKAGE / "words").glob("*.toml")
    assert sum(len(tomllib.loads(p.read_text("utf-8"))) for p in catalogues) == len(templates())


def test_a_call_that_names_a_key_gives_all_that_its_sentence_needs():
    calls = [
        (argument.value, {keyword.arg for keyword in call.keywords})
        for call in NODES
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).endswith(("Refusal", "BadSetting", "Unreadable", "note"))
        for argument in call.args
        if isinstance(argument, ast.Constant) and argument.value in templates()
    ]
    assert len(calls) > 100
    for key, given in calls:
        needed = {name for _, name, _, _ in Formatter().parse(templates()[key]) if name}
        assert needed <= given or None in given, key
