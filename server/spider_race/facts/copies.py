"""Converting between the log's values and the protocol's, whose fields have the same names."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict

from spider_protocol.models import Settings
from spider_race.facts.rules import Rules

T = TypeVar("T")


def copies(values: Iterable[object], kind: type[T]) -> tuple[T, ...]:
    return tuple(msgspec.convert(value, kind, from_attributes=True) for value in values)


def rules_of(settings: Settings) -> Rules:
    return asdict(settings)


def settings_of(rules: Rules) -> Settings:
    # Not validated: rules that were once accepted must open even if a range has since narrowed.
    values: dict[str, Any] = rules
    return Settings(**values)
