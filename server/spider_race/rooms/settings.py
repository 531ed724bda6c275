"""Reading a host's settings, and saying exactly which one is wrong."""

import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import fields, replace

from spider_protocol.errors import Code
from spider_protocol.limits import MAX_DEALS, MAX_GHOSTS, MAX_MARKS, MAX_SEED, MAX_TITLE
from spider_protocol.models import Settings
from spider_race.days import zones
from spider_race.engine import ALL_RUNS, is_deck
from spider_race.facts import ChosenDeal, Configured, PastRacer
from spider_race.facts.copies import rules_of
from spider_race.formats import FORMATS
from spider_race.rooms.room import Room
from spider_race.text import clean, clean_name
from spider_race.words import Key, Refusal

ATTEMPT_LIMIT = 3600
"""The default `time_limit` on an own clock, where nobody is kept waiting."""
RUSH_LIMIT = 600

_PLAIN = "race"
_TOURNAMENT_DEFAULTS = {"undo": "safe", "watch": "progress", "grace": 0, "hints": False}
_MOST_RUNS = ALL_RUNS * MAX_DEALS
_OF_THE_DEAL = ("seed", "cards", "ghosts")
_TYPES = {field.name: field.type for field in fields(Settings)}


class BadSetting(Refusal):
    def __init__(self, key: Key, **details: Any) -> None:
        super().__init__(Code.BAD_SETTING, key, **details)


def configured(
    settings: Settings, deal: ChosenDeal | None, changes: Mapping[str, Any], next_round: int = 1
) -> Configured:
    """Return the settings and the chosen deal after some changes, or raise `BadSetting`."""
    values = {name: _read(name, v) for name, v in changes.items() if name not in _OF_THE_DEAL}
    if settings.format == _PLAIN and values.get("format") in FORMATS:
        values = _TOURNAMENT_DEFAULTS | values
    was, settings = settings, replace(settings, **values)
    if "time_limit" not in values and was.time_limit == _usual_limit(was):
        settings = replace(settings, time_limit=_usual_limit(settings))
    if settings.repeat and settings.format != _PLAIN:
        raise BadSetting("setting_needs", name="repeat", other="format", value=_PLAIN)
    if settings.repeat and settings.clock != "own":
        raise BadSetting("setting_needs", name="repeat", other="clock", value="own")
    if settings.cut == 1:
        raise BadSetting("setting_cut")
    if "seed" in changes or "cards" in changes:
        deal = _chosen(changes.get("seed"), changes.get("cards"))
    if changes.get("ghosts"):
        if deal is None:
            raise BadSetting("setting_ghosts_alone")
        deal = replace(deal, ghosts=_ghosts(changes["ghosts"]))
    if settings.rush and deal and deal.cards:
        raise BadSetting("settings_clash", name="cards", other="rush")
    suits = rules_for(settings, next_round).suits
    if deal and deal.cards and not is_deck(deal.cards, suits):
        given = "cards" in changes
        raise BadSetting("setting_deck", suits=suits) if given else BadSetting("suits_of_chosen")
    return Configured(rules_of(settings), deal)


def check_change(room: Room, new: Settings, changed: Collection[str]) -> None:
    """Refuse settings that would rewrite what has been played."""
    if (room.begun and "format" in changed) or (room.event > 1 and new.format == _PLAIN):
        raise BadSetting("setting_fixed", name="format")
    shape = [name for name in changed if name in ("rounds", "cut", "best_of")]
    if shape and (tournament := room.tournament) and tournament.played:
        if tournament.is_closed and not tournament.may_reopen:
            raise BadSetting("setting_too_late", name=shape[0])
        if new.rounds < tournament.played:
            raise BadSetting("setting_too_few_rounds")


def rules_for(settings: Settings, round_: int) -> Settings:
    if settings.format != _PLAIN and round_ <= len(settings.round_suits):
        return replace(settings, suits=settings.round_suits[round_ - 1])
    return settings


def _usual_limit(settings: Settings) -> int:
    if settings.rush:
        return RUSH_LIMIT
    return ATTEMPT_LIMIT if settings.clock == "own" else Settings().time_limit


def _read(name: str, value: Any) -> Any:
    if name not in _TYPES:
        raise BadSetting("setting_unknown", name=clean(name[:60]))
    # The protocol's type is any text, so that a later release can add a format.
    if name == "format" and value not in (choices := sorted([_PLAIN, *FORMATS])):
        raise BadSetting("setting_choice", name=name, choices=choices)
    try:
        value = msgspec.convert(value, _TYPES[name])
    except msgspec.ValidationError:
        raise _wrong_type(name) from None
    if name == "zone" and value not in zones():
        raise BadSetting("setting_zone")
    if name == "title":
        value = clean(value[: 4 * MAX_TITLE])
        if len(value) > MAX_TITLE:
            raise BadSetting("setting_too_long", name=name, most=MAX_TITLE)
    return value


def _wrong_type(name: str) -> BadSetting:
    match inspect.type_info(_TYPES[name]):
        case inspect.LiteralType(values=values):
            return BadSetting("setting_choice", name=name, choices=values)
        case inspect.IntType(ge=least, le=most):
            return BadSetting("setting_number", name=name, least=least, most=most)
        case inspect.VarTupleType(item_type=inspect.LiteralType(values=values), max_length=most):
            return BadSetting("setting_list", name=name, most=most, choices=values)
        case inspect.BoolType():
            return BadSetting("setting_flag", name=name)
    return BadSetting("setting_text", name=name)


def _chosen(seed: object, cards: object) -> ChosenDeal | None:
    if seed is not None and cards is not None:
        raise BadSetting("settings_clash", name="seed", other="cards")
    if seed is not None:
        text = unicodedata.normalize("NFC", seed.strip()) if isinstance(seed, str) else ""
        if not 1 <= len(text) <= MAX_SEED:
            raise BadSetting("setting_seed", most=MAX_SEED)
        return ChosenDeal(seed=text)
    if cards is not None:
        if not (isinstance(cards, list | tuple) and cards and all(type(c) is str for c in cards)):
            raise BadSetting("setting_cards")
        return ChosenDeal(cards=tuple(cards))
    return None


def _ghosts(value: object) -> tuple[PastRacer, ...]:
    """Read the racers of a past race. They earn nothing, so only their shape is checked."""
    try:
        ghosts = msgspec.convert(value, tuple[PastRacer, ...])
    except msgspec.ValidationError:
        ghosts = ()
    if not 0 < len(ghosts) <= MAX_GHOSTS or not all(map(_is_plausible, ghosts)):
        raise BadSetting("setting_ghosts", most=MAX_GHOSTS, marks=MAX_MARKS)
    return tuple(replace(ghost, name=clean_name(ghost.name)) for ghost in ghosts)


def _is_plausible(ghost: PastRacer) -> bool:
    def in_order(times: list[int]) -> bool:
        return len(times) <= MAX_MARKS and times == sorted(ms for ms in times if 0 <= ms < 1 << 36)

    return (
        in_order([ms for ms, _, _ in ghost.marks])
        and in_order([ms for ms, _ in ghost.stocks])
        and all(0 <= runs <= _MOST_RUNS and 0 <= down <= 44 for _, runs, down in ghost.marks)
        and all(0 <= left <= 104 for _, left in ghost.stocks)
        and -5000 <= ghost.score <= 500 + 100 * _MOST_RUNS
    )
