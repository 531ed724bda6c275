"""Converting between the log's values and the protocol's, whose fields have the same names."""

from collections.abc import Iterable
from types import GenericAlias
from typing import TypeVar, cast

import msgspec
from msgspec.structs import asdict

from spider_protocol.models import Settings
from spider_race.facts.rules import Rules

T = TypeVar("T")


def copies(values: Iterable[object], kind: type[T]) -> tuple[T, ...]:
    many = GenericAlias(tuple, (kind, ...))
    return cast(tuple[T, ...], msgspec.convert(tuple(values), many, from_attributes=True))


def rules_of(settings: Settings) -> Rules:
    return Rules(**asdict(settings))


def settings_of(rules: Rules) -> Settings:
    return Settings(**asdict(rules))
