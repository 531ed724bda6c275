"""Converting between the log's values and the protocol's, whose fields have the same names."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec
from msgspec.structs import asdict

from spider_protocol.models import Settings
from spider_race.facts.rules import Rules

T = TypeVar("T")


def copies(values: Iterable[object], kind: type[T]) -> tuple[T, ...]:
    return tuple(msgspec.convert(value, kind, from_attributes=True) for value in values)


def rules_of(settings: Settings) -> Rules:
    return Rules(**asdict(settings))


def settings_of(rules: Rules) -> Settings:
    return Settings(**asdict(rules))
