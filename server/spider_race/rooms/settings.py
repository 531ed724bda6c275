"""Reading a host's settings, and saying exactly which one is wrong."""

import unicodedata
from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import fields, replace

from spider_protocol.errors import Code, Refused
from spider_protocol.limits import MAX_SEED, MAX_TITLE
from spider_protocol.models import Settings
from spider_race.engine import is_deck
from spider_race.rooms.events import ChosenDeal, Configured
from spider_race.text import clean

_TYPES = {field.name: field.type for field in fields(Settings)}
# Clients take any format, so that a later release can add one.
_TYPES["format"] = Literal["race", "series", "knockout"]
_TOURNAMENT_DEFAULTS = {"undo": "safe", "watch": "progress", "grace": 0, "hints": False}


class BadSetting(Refused):
    def __init__(self, name: str, complaint: str) -> None:
        super().__init__(Code.BAD_SETTING, f'The setting "{name}" {complaint}.')


def configured(
    settings: Settings, deal: ChosenDeal | None, changes: Mapping[str, Any], next_round: int = 1
) -> Configured:
    """Return the settings and the chosen deal after some changes, or raise `BadSetting`."""
    values = {name: _read(name, v) for name, v in changes.items() if name not in ("seed", "cards")}
    if settings.format == "race" and values.get("format", "race") != "race":
        values = _TOURNAMENT_DEFAULTS | values
    settings = replace(settings, **values)
    if settings.cut == 1:
        raise BadSetting("cut", "must be 0, or at least 2")
    if "seed" in changes or "cards" in changes:
        deal = _chosen(changes.get("seed"), changes.get("cards"))
    suits = for_round(settings, next_round).suits
    if deal and deal.cards and not is_deck(deal.cards, suits):
        raise BadSetting("cards", f'must be the 104 cards of a game whose "suits" is {suits}')
    return Configured(settings, deal)


def for_round(settings: Settings, number: int) -> Settings:
    """Return the rules of one round of a tournament."""
    if settings.format != "race" and number <= len(settings.round_suits):
        return replace(settings, suits=settings.round_suits[number - 1])
    return settings


def _read(name: str, value: Any) -> Any:
    if name not in _TYPES:
        raise BadSetting(clean(name[:60]), "does not exist")
    try:
        value = msgspec.convert(value, _TYPES[name])
    except msgspec.ValidationError:
        raise BadSetting(
            name, f"must be {_wanted(msgspec.inspect.type_info(_TYPES[name]))}"
        ) from None
    if name == "title":
        value = clean(value[: 4 * MAX_TITLE])
        if len(value) > MAX_TITLE:
            raise BadSetting(name, f"may have at most {MAX_TITLE} characters")
    return value


def _wanted(kind: msgspec.inspect.Type) -> str:
    match kind:
        case msgspec.inspect.LiteralType(values=values):
            return "one of " + ", ".join(map(str, values))
        case msgspec.inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} to {most}"
        case msgspec.inspect.VarTupleType(item_type=item, max_length=most):
            return f"a list of up to {most} items, each {_wanted(item)}"
        case msgspec.inspect.BoolType():
            return "true or false"
        case _:
            return "text"


def _chosen(seed: object, cards: object) -> ChosenDeal | None:
    if seed is not None and cards is not None:
        raise BadSetting("seed", 'cannot be given together with "cards"')
    if seed is not None:
        text = unicodedata.normalize("NFC", seed.strip()) if isinstance(seed, str) else ""
        if not 1 <= len(text) <= MAX_SEED:
            raise BadSetting("seed", f"must be text of 1 to {MAX_SEED} characters")
        return ChosenDeal(seed=text)
    if cards is not None:
        if not (isinstance(cards, list | tuple) and cards and all(type(c) is str for c in cards)):
            raise BadSetting("cards", 'must be a list of 104 cards such as "TS"')
        return ChosenDeal(cards=tuple(cards))
    return None
