"""Taking a name, a title or a line of chat out of a room's facts.

This is the one exception to facts never changing. It touches only what people typed: ids, cards,
times and places stay, so the room replays to the same results and its records still verify.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from spider_protocol.errors import Code
from spider_race import facts
from spider_race.facts import Fact, chunks
from spider_race.facts.rules import Rules
from spider_race.text import clean, distinct, likeness
from spider_race.words import Refusal

STRUCK = "***"
"""What stands where someone's message or a ruling's reason quoted the text."""

_ADDED = re.compile(r"( \(bot\)| \([0-9]+\))+$")
"""What the server adds to the name that someone typed."""

_Person = TypeVar("_Person", facts.Starter, facts.Outcome, facts.FinalStanding)


class Name(Struct, frozen=True, tag="name"):
    """Every name of the one with this id, or of all who have ever had this name."""

    who: str


class Title(Struct, frozen=True, tag="title"):
    """Every title that the room has had."""


class Chat(Struct, frozen=True, tag="chat"):
    """Every line of chat that contains this text."""

    text: str


Target = Name | Title | Chat


@dataclass
class Redaction:
    """What is to go. It is worked out from the whole log, so each chunk can be edited alone.

    It is stored while it is carried out, and may be carried out again after a crash.
    """

    aliases: dict[str, str] = field(default_factory=dict)
    """New names, by the id of a seat or a spectator."""
    names: dict[str, str] = field(default_factory=dict)
    """New names by old ones, for where no id is kept: ghosts, and log lines of version 1."""
    untitled: bool = False
    containing: str = ""
    """Every line of chat goes whose likeness has this in it."""
    line_count: int = 0
    """How many those are."""
    lines: list[facts.Said] = field(default_factory=list)
    """Particular lines of chat, which a host has chosen."""
    mentions: str = ""
    """A pattern that finds the text where people have quoted it."""

    def of_chunk(self, chunk: bytes) -> bytes:
        before = chunks.decode([chunk])
        after = self.of(before)
        return chunk if after == before else chunks.encode(after)

    def of(self, happened: Iterable[Fact]) -> list[Fact]:
        return [kept for fact in happened for kept in self._replacing(fact)]

    def _replacing(self, fact: Fact) -> list[Fact]:
        match fact:
            case facts.Said(text=text) if fact in self.lines or _holds(text, self.containing):
                return []
            case facts.Seated(seat, name, bot=bot) if self.aliases.get(seat, name) != name:
                # A name that the host gave is one that its holder cannot change back.
                alias = self.aliases[seat]
                return [replace(fact, name=alias), facts.Renamed(seat, alias, bot, True)]
            case facts.Noted(key="log_renamed") if fact.details["player"] in self.aliases:
                return []
        return [self._edited(fact)]

    def _edited(self, fact: Fact) -> Fact:
        match fact:
            case facts.Said(sender=sender, name=name, text=text):
                return replace(fact, name=self.aliases.get(sender, name), text=self._struck(text))
            case facts.Noted():
                return self._noted(fact)
            case facts.Renamed(seat, name):
                return replace(fact, name=self.aliases.get(seat, name))
            case facts.Relabelled(name=name):
                return replace(fact, name=self.names.get(name, name))
            case facts.Entered(starter, ms):
                return facts.Entered(self._people([starter])[0], ms)
            case facts.RaceClosed(results=results) | facts.Ended(results=results):
                return replace(fact, results=self._people(results))
            case facts.EventFinished(standings=standings):
                return replace(fact, standings=self._people(standings))
            case facts.Configured(rules, deal):
                deal = deal and replace(deal, ghosts=self._ghosts(deal.ghosts))
                return facts.Configured(self._rules(rules), deal)
            case facts.RaceDealt(rules=rules, starters=starters, ghosts=ghosts):
                starters, ghosts = self._people(starters), self._ghosts(ghosts)
                return replace(fact, rules=self._rules(rules), starters=starters, ghosts=ghosts)
        return fact

    def _noted(self, note: facts.Noted) -> facts.Noted:
        details = dict(note.details)
        if note.key == "log_as_written":
            details["text"] = self._sentence(details["text"])
        elif note.key == "log_announcement":
            listed = any((said.at, said.text) == (note.at, details["text"]) for said in self.lines)
            if listed or _holds(details["text"], self.containing):
                # The log is the entrants' check on the organiser, so it shows that a line went.
                return facts.Noted(note.at, "log_announcement_removed", {})
            details["text"] = self._struck(details["text"])
        if details.get("player") in self.aliases:
            details["name"] = self.aliases[details["player"]]
        if details.get("reason"):
            details["reason"] = self._struck(details["reason"])
        if self.untitled and "title" in details.get("changes", ()):
            details["changes"] = details["changes"] | {"title": ""}
        return replace(note, details=details)

    def _sentence(self, text: str) -> str:
        """Edit a log line of version 1. A name begins one, and typed text follows a colon."""
        subject = ""
        for name in sorted(self.names, key=len, reverse=True):
            if text.startswith((f"{name} was ", f"{name}'s points ")):
                subject, text = self.names[name], text.removeprefix(name)
                break
        ruling, colon, typed = text.partition(": ")
        return subject + ruling + colon + self._struck(typed)

    def _people(self, people: Iterable[_Person]) -> tuple[_Person, ...]:
        return tuple(replace(one, name=self.aliases.get(one.id, one.name)) for one in people)

    def _ghosts(self, ghosts: Iterable[facts.PastRacer]) -> tuple[facts.PastRacer, ...]:
        return tuple(replace(one, name=self.names.get(one.name, one.name)) for one in ghosts)

    def _rules(self, rules: Rules) -> Rules:
        return replace(rules, title="") if self.untitled else rules

    def _struck(self, text: str) -> str:
        return re.sub(self.mentions, STRUCK, text) if self.mentions else text


class Planner:
    """Works out a redaction from a room's own stream and its chat, a little at a time."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._wanted = likeness(clean(target.text)) if isinstance(target, Chat) else ""
        self._names: dict[str, dict[str, None]] = defaultdict(dict)
        """All the names that each has had, the latest last. A ghost's name stands in for an id."""
        self._bots: set[str] = set()
        self._titles: set[str] = set()
        self._line_count = 0

    def read(self, log: Iterable[Fact]) -> None:
        for fact in log:
            match fact:
                case facts.Seated(who, name, bot=bot) | facts.Renamed(who, name, bot=bot):
                    self._named(who, name)
                    if bot:
                        self._bots.add(who)
                case facts.Said(sender=who, name=name, text=text):
                    self._named(who, name)
                    self._line_count += _holds(text, self._wanted)
                case facts.Configured(rules, deal):
                    self._titles.add(rules.title)
                    for ghost in deal.ghosts if deal else ():
                        self._named(f"ghost {ghost.name}", ghost.name)

    def finish(self) -> Redaction:
        """Refuse if nothing matches."""
        match self._target:
            case Name(who):
                known = {id_: list(names) for id_, names in self._names.items()}
                return _of_names(who, known, self._bots)
            case Title() if any(self._titles):
                return Redaction(untitled=True, mentions=_finder(self._titles))
            case Title():
                raise Refusal(Code.NOT_FOUND, "no_title_to_redact")
            case Chat(text) if count := self._line_count:
                mentions = _finder([clean(text)])
                return Redaction(containing=self._wanted, line_count=count, mentions=mentions)
        raise Refusal(Code.NOT_FOUND, "no_such_chat_line")

    def _named(self, who: str, name: str) -> None:
        self._names[who].pop(name, None)
        self._names[who][name] = None


def as_typed(name: str) -> str:
    return _ADDED.sub("", name)


def _holds(text: str, wanted: str) -> bool:
    return bool(wanted) and wanted in likeness(text)


def _of_names(who: str, known: dict[str, list[str]], bots: set[str]) -> Redaction:
    wanted = likeness(clean(who))
    named = [
        id_
        for id_, names in known.items()
        if any(wanted in (likeness(name), likeness(as_typed(name))) for name in names)
    ]
    # An id comes first, or someone named after another's id could take them along.
    chosen = [who] if who in known else named
    if not chosen:
        raise Refusal(Code.NOT_FOUND, "no_name_to_redact")
    taken = {likeness(name) for names in known.values() for name in names}
    redaction = Redaction()
    for number, id_ in enumerate(known, 1):
        if id_ in chosen:
            alias = distinct(f"{'Bot' if id_ in bots else 'Player'} {number}", taken)
            redaction.aliases[id_] = alias
            redaction.names |= dict.fromkeys(known[id_], alias)
    # Someone who copied another's name must not take that name out of the whole chat.
    others = {likeness(names[-1]) for id_, names in known.items() if id_ not in chosen}
    typed = {as_typed(name) for name in redaction.names}
    redaction.mentions = _finder([name for name in typed if likeness(name) not in others])
    return redaction


def _finder(texts: Collection[str]) -> str:
    """Match any of these in any case, but not within a word, and never a lone letter or digit."""
    kept = [text for text in texts if not re.fullmatch("[a-zA-Z0-9]?", text)]
    any_of = "|".join(map(re.escape, sorted(kept, key=len, reverse=True)))
    # Not `\b`, since Chinese and Japanese put no spaces between words.
    return f"(?i)(?<![a-z0-9])(?:{any_of})(?![a-z0-9])" if kept else ""
