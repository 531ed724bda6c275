"""What a messenger shows for a link: Open Graph tags, made from a room's title and rules alone."""

import asyncio
from contextlib import suppress
from html import escape

import msgspec
from aiohttp import web

from spider_protocol.errors import Refused
from spider_protocol.models import Settings
from spider_race.facts.chunks import UnreadableEvents
from spider_race.store import StoreError
from spider_race.web.api import Api
from spider_race.web.guard import Guard

_SITE = "Spider Race"
_PITCH = "Race at Spider Solitaire. Everyone gets the same deal."
_PATIENCE = 0.5
"""Seconds that a page waits for its room. A player needs the page, and not these tags."""


class _Rules(msgspec.Struct):
    """The one part of a record that a preview reads."""

    settings: Settings


async def tags(request: web.Request, api: Api, guard: Guard) -> str:
    """Return the tags for a page. A room that cannot be read, for any reason, gets the site's."""
    title, description = _SITE, _PITCH
    if "room" in request.match_info:
        with suppress(Refused, StoreError, UnreadableEvents, TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                title, description = await _describe(request, api)
    # Anyone may send this header, but it changes only the answer that they get themselves.
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    origin = f"{scheme}://{guard.host(request)}"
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


async def _describe(request: web.Request, api: Api) -> tuple[str, str]:
    lobby = await api.lobby(request)
    room = lobby.room
    title = room.settings.title or f"Room {room.code}"
    race = request.match_info.get("race", "")
    if race.isascii() and race.isdigit() and len(race) < 10:
        record = await api.record_of(lobby, int(race))
        rules = _rules(msgspec.json.decode(record.json, type=_Rules).settings)
        return f"{title}: race {int(race)}", f"Replay a race at Spider Solitaire. {rules}"
    when = "Play when you like. " if room.settings.clock == "own" else ""
    return title, f"A {room.format.kind} at Spider Solitaire. {when}{_rules(room.settings)}"


def _rules(settings: Settings) -> str:
    suits = {1: "One suit", 2: "Two suits", 4: "Four suits"}[settings.suits]
    runs = "1 run" if settings.target_runs == 1 else f"{settings.target_runs} runs"
    goal = f"first to {runs}" if settings.rank_by == "time" else f"best score for {runs}"
    undo = "no undo" if settings.undo == "off" else f"{settings.undo} undo"
    return f"{suits}, {goal}, {undo}."
