"""Upgrading a chunk of version 1 as it is read.

That version stored the protocol's maps and English sentences, and left who won a match to be worked
out later. The rules here are the ones of that release, so its results stay as they were.
"""

from typing import Any

import msgspec

_Map = dict[str, Any]
_ANNOUNCEMENT = "Announcement: "


def upgrade(body: msgspec.Raw) -> bytes:
    return msgspec.msgpack.encode([_fact(fact) for fact in msgspec.msgpack.decode(body)])


def _fact(fact: list[Any]) -> list[Any]:
    match fact:
        case ["said", line, hushed_in]:
            said = (line[name] for name in ("at", "sender", "name", "role", "text"))
            return ["said", *said, hushed_in]
        case ["noted", at, str(text)] if text.startswith(_ANNOUNCEMENT):
            return ["noted", at, "log_announcement", {"text": text.removeprefix(_ANNOUNCEMENT)}]
        case ["noted", at, text]:
            return ["noted", at, "log_as_written", {"text": text}]
        case ["closed", race, winners, results]:
            ranks = sorted(set(map(_match_key, results)))
            match_ranks = [ranks.index(_match_key(result)) for result in results]
            return ["closed", race, winners, list(map(_outcome, results)), match_ranks]
        case ["ended", ms, reason, counted, results]:
            leaders = [r["id"] for r in results if r["place"] == 1 and r["best"]["ms"]]
            no_win = None if leaders else "no_progress"
            if not counted:
                leaders, no_win = [], "voided" if reason == "voided" else "host_ended"
            return ["ended", ms, reason, counted, list(map(_outcome, results)), leaders, no_win, 1]
    return fact


def _outcome(result: _Map) -> list[Any]:
    return [
        *(result[name] for name in ("id", "name", "place", "state", "runs", "moves", "score")),
        [result["best"][name] for name in ("runs", "down", "ms")],
        *(result[name] for name in ("done_ms", "hints", "bot")),
    ]


def _match_key(result: _Map) -> tuple[int, ...]:
    if result["state"] in ("resigned", "no_show", "removed"):
        return (1, -(result["done_ms"] or 0), result["state"] == "no_show")
    return (0, result["place"])
