"""``spider-race verify`` reads a record however it was saved, and says why when it cannot."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from spider_race.cli import main
from spider_race.cli.record_source import MAX_BYTES
from spider_race.races.verify import parse
from tests.races.records import race, run_verify

COMPACT = json.dumps(race() | {"note": "café"}, ensure_ascii=False)
INDENTED = json.dumps(json.loads(COMPACT), indent="\t", sort_keys=True) + "\n"


@pytest.fixture
def verify(tmp_path):
    def saved(data):
        path = tmp_path / "race.json"
        path.write_bytes(data)
        return run_verify(path)

    return saved


def test_a_sound_record_exits_0_with_its_commitment_and_places(verify):
    result = verify(COMPACT.encode())
    assert result.exit_code == 0
    assert race()["commitment"] in result.stdout
    assert "1 finished 8 98 1202 Red" in " ".join(result.stdout.split())


def test_a_record_may_come_on_standard_input():
    assert run_verify("-", input=COMPACT).exit_code == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [COMPACT, INDENTED.replace("\n", "\r\n")], ids=["lf", "crlf"])
def test_a_record_that_was_saved_again_verifies_the_same(verify, text, encoding):
    result = verify(text.encode(encoding))
    assert (result.exit_code, result.stdout) == (0, verify(COMPACT.encode()).stdout)


UNREADABLE = {
    "empty": (b" \r\n", "is empty"),
    "truncated": (COMPACT.encode()[:900], "cut short"),
    "two records": (COMPACT.encode() * 2, "damaged"),
    "an image": (b"\x89PNG\r\n\x1a\n", "not text"),
    "a page": (b"<!doctype html>", 'does not begin with "{"'),
    "other JSON": (b'{"name": "spider-race-web"}', "not a race record"),
    "a list": (b"[1]", "not a race record"),
    "half a record": (b'{"format": 1}', "missing required field `settings`"),
    "deep nesting": (b'{"a":' * 200_000, "nests too deep"),
    "a vast number": (b'{"format": ' + b"9" * 5000 + b"}", "vast number"),
    "too many lists": (b"[" + b"[]," * 1_400_000 + b"[]]", "256 players with 5000 actions"),
    "too many texts": (b"[" + b'"",' * 1_400_000 + b"0]", "256 players with 5000 actions"),
    "too many numbers": (b"[" + b"0," * 7_000_000 + b"0]", "256 players with 5000 actions"),
    "a long seed": (json.dumps(race() | {"seed": "x" * 1000}).encode(), "the 200 characters"),
    "a vast seed": (json.dumps(race() | {"seed": "x" * 2**20}).encode(), "a million bytes"),
    "a field given twice": (b'{"seed": "x", ' + COMPACT.encode()[1:], '"seed" twice'),
}


@pytest.mark.parametrize(("data", "fault"), UNREADABLE.values(), ids=UNREADABLE)
def test_a_file_that_is_no_record_exits_1_with_one_sentence(verify, data, fault):
    result = verify(data)
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert fault in line


def test_the_largest_record_is_within_the_limits():
    record = race()
    player = record["players"][0] | {"name": "[," * 20, "actions": [[9, "move", 0, 1, 2]] * 5000}
    data = json.dumps(record | {"players": [player] * 256}).encode()
    assert len(parse(data).players) == 256


def test_a_missing_file_a_folder_and_a_huge_file_exit_1(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for name, fault in [("gone", "No such file"), (".", "Cannot read"), ("huge", "too large")]:
        result = run_verify(tmp_path / name)
        assert result.exit_code == 1
        assert fault in result.stderr


@pytest.mark.parametrize("score", [1202, 0], ids=["sound", "unsound"])
def test_a_name_cannot_steer_the_terminal(verify, score):
    record = race()
    record["players"][0] |= {"name": "\x1b]0;x\x07\r\x9b\u202e", "score": score}
    assert r"\x1b]0;x\x07\r\x9b\u202e" in verify(json.dumps(record).encode()).output


def test_a_name_that_the_terminal_cannot_show_is_no_failure():
    record = race()
    record["players"][0]["name"] = "蜘蛛"
    result = CliRunner(charset="cp1252").invoke(main, ["verify", "-"], input=json.dumps(record))
    assert result.exit_code == 0
    assert r"\u8718\u86db" in result.stdout


def test_verify_loads_no_server():
    code = "import sys, spider_race.cli.verify; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
