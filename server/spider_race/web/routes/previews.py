"""What a messenger shows for a link: Open Graph tags, made from a room's title and rules alone."""

import asyncio
import re
from contextlib import suppress
from functools import cache
from html import escape

import msgspec
from aiohttp import web

from spider_protocol.errors import Refused
from spider_protocol.models import Settings
from spider_race.days import DAY
from spider_race.facts.chunks import UnreadableFacts
from spider_race.rooms.room import Room
from spider_race.store import StoreError
from spider_race.web.routes.call import Call
from spider_race.web.routes.rooms import room_in
from spider_race.words import Key, templates
from spider_web import STATIC

_SITE = "Spider Race"
_PATIENCE = 0.5
"""Seconds that a page waits for its room. A player needs the page, and not these tags."""

_SUITS: dict[int, Key] = {1: "preview_one_suit", 2: "preview_two_suits", 4: "preview_four_suits"}
_GOALS: dict[str, tuple[Key, Key]] = {
    "time": ("preview_time_run", "preview_time_runs"),
    "score": ("preview_score_run", "preview_score_runs"),
}
_UNDO: dict[str, Key] = {
    "free": "preview_undo_free",
    "safe": "preview_undo_safe",
    "off": "preview_undo_off",
}


class _Rules(msgspec.Struct):
    """The one part of a record that a preview reads."""

    settings: Settings


async def tags(call: Call) -> str:
    """Return the tags for a page. A room that cannot be read, for any reason, gets the site's."""
    request, words = call.request, _words(call.request)
    title, description = _SITE, words["preview_site"]
    if "room" in call.path:
        with suppress(Refused, StoreError, UnreadableFacts, TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                title, description = await _describe(call, words)
    # Anyone may send this header, but it changes only the answer that they get themselves.
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    origin = f"{scheme}://{call.guard.host(request)}"
    found = [
        ("name", "description", description),
        ("name", "twitter:card", "summary_large_image"),
        ("property", "og:site_name", _SITE),
        ("property", "og:type", "website"),
        ("property", "og:url", origin + request.rel_url.raw_path),
        ("property", "og:title", title),
        ("property", "og:description", description),
        ("property", "og:image", f"{origin}/static/preview.png"),
    ]
    return "\n    ".join(
        f'<meta {by}="{name}" content="{escape(text)}">' for by, name, text in found
    )


def _words(request: web.Request) -> dict[Key, str]:
    """Return the sentences in the language of ``?lang``, or else the first that is accepted."""
    catalogs = _catalogs()
    asked = f"{request.query.get('lang')},{request.headers.get('Accept-Language')},en"
    languages = re.findall(r"(?:^|,) *([a-z]+)", asked)
    return next(catalogs[language] for language in languages if language in catalogs)


@cache
def _catalogs() -> dict[str, dict[Key, str]]:
    built = {"en": {}, **msgspec.json.decode((STATIC / "previews.json").read_bytes())}
    return {language: templates() | words for language, words in built.items()}


async def _describe(call: Call, words: dict[Key, str]) -> tuple[str, str]:
    cached = await room_in(call)
    room = cached.room
    title = room.settings.title or words["preview_room"].format(code=room.code)
    race = call.path.get("race", "")
    if race.isascii() and race.isdigit() and len(race) < 10:
        record = await cached.record(int(race))
        rules = _rules(msgspec.json.decode(record.json, type=_Rules).settings, words)
        title = words["preview_replay_title"].format(title=title, race=int(race))
        return title, f"{words['preview_replay']} {rules}"
    kind = words[_kind(room)]
    when = f" {words['preview_own_clock']}" if room.settings.clock == "own" else ""
    return title, f"{kind}{when} {_rules(room.settings, words)}"


def _kind(room: Room) -> Key:
    if room.tournament:
        return "preview_series" if room.tournament.book.format.has_series else "preview_knockout"
    if room.heat or (room.settings.repeat and room.settings.window == DAY):
        return "preview_daily"
    return "preview_challenge" if room.settings.clock == "own" else "preview_race"


def _rules(settings: Settings, words: dict[Key, str]) -> str:
    runs, seconds = settings.target_runs, settings.time_limit
    key: Key = "preview_rush" if settings.rush else _GOALS[settings.rank_by][runs > 1]
    goal = words[key].format(runs=runs, time=f"{seconds // 60}:{seconds % 60:02}")
    return f"{words[_SUITS[settings.suits]]}, {goal}, {words[_UNDO[settings.undo]]}."
