"""A seeded bracket, drawn afresh from what has passed between each pair of players.

Two players can meet in only one match, so results are kept by pair and not by slot. Overturning a
match then needs no repair of the matches after it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from spider_protocol.models import Result
from spider_protocol.tournament import Match
from spider_race.tournaments.history import Awarded, Entry, Played, Withdrew

Pair = tuple[str, str]

_DROPPED_OUT = ("resigned", "no_show", "removed")


@dataclass
class _Meeting:
    wins: Counter[str] = field(default_factory=Counter)
    races: list[int] = field(default_factory=list)
    awarded_to: str | None = None


_UNMET = _Meeting()


class Bracket:
    """The matches of ``seeds``, top seed first, after ``history``."""

    def __init__(self, seeds: Sequence[str], best_of: int, history: Sequence[Entry]) -> None:
        self._seeds = seeds
        self._seed_of = {player: seed for seed, player in enumerate(seeds)}
        self._wins_needed = best_of // 2 + 1
        self._meetings: dict[Pair, _Meeting] = {}
        self._recent: set[Pair] = set()
        """The pairs who met in the latest round, or who have had an award since."""
        self._left_at: dict[str, int] = {}
        for index, entry in enumerate(history):
            match entry:
                case Played():
                    self._play(entry)
                case Awarded():
                    self._award(entry.player)
                case Withdrew():
                    self._left_at.setdefault(entry.player, index)

    def matches(self) -> list[Match]:
        """Return every match, stage by stage."""
        seeds = self._seeds
        players = [seeds[i] if i < len(seeds) else None for i in _draw_order(len(seeds))]
        matches: list[Match] = []
        for stage in range(len(players).bit_length() - 1):
            column = [
                self._match(stage, slot, players[2 * slot], players[2 * slot + 1])
                for slot in range(len(players) // 2)
            ]
            matches += column
            players = [match.winner for match in column]
        return matches

    def awardable(self) -> dict[str, Pair]:
        """Return the match that an award would give to each player who may have one."""
        matches = self.matches()
        claims = {player: pair for pair in open_pairs(matches) for player in pair}
        for match in matches:
            if match.winner and (pair := _pair(match)) and pair in self._recent:
                claims[pair[0] if match.winner == pair[1] else pair[1]] = pair
        return {player: pair for player, pair in claims.items() if player not in self._left_at}

    def _match(self, stage: int, slot: int, upper: str | None, lower: str | None) -> Match:
        players = (upper, lower)
        if upper is None or lower is None:
            if stage == 0:
                return Match(stage=0, slot=slot, players=players, winner=upper, decided_by="bye")
            return Match(stage=stage, slot=slot, players=players)
        meeting = self._meetings.get((upper, lower), _UNMET)
        winner, decided_by = self._outcome((upper, lower), meeting)
        return Match(
            stage=stage,
            slot=slot,
            players=players,
            wins=(meeting.wins[upper], meeting.wins[lower]),
            winner=winner,
            decided_by=decided_by,
            races=tuple(meeting.races),
        )

    def _outcome(self, pair: Pair, meeting: _Meeting) -> tuple[str | None, str | None]:
        if meeting.awarded_to:
            return meeting.awarded_to, "award"
        for player in pair:
            if meeting.wins[player] >= self._wins_needed:
                return player, "play"
        if any(player in self._left_at for player in pair):
            return max(pair, key=lambda p: self._left_at.get(p, float("inf"))), "walkover"
        return None, None

    def _play(self, played: Played) -> None:
        results = {result.id: result for result in played.results}
        matches = self.matches()
        stage = open_stage(matches)
        self._recent = set()
        if results.keys() - {p for match in matches if match.stage == stage for p in match.players}:
            # Withdrawals during the race settled its whole stage. It must not count for the next.
            return
        for pair in open_pairs(matches):
            if pair[0] in results and pair[1] in results:
                winner = min((results[player] for player in pair), key=self._race_rank)
                meeting = self._meetings.setdefault(pair, _Meeting())
                meeting.wins[winner.id] += 1
                meeting.races.append(played.race)
                self._recent.add(pair)

    def _race_rank(self, result: Result) -> tuple[int, ...]:
        """Return a key that is least for the winner of a match's race."""
        seed = self._seed_of[result.id]
        if result.state in _DROPPED_OUT:
            return (1, -(result.done_ms or 0), result.state == "no_show", seed)
        return (0, result.place, seed)

    def _award(self, player: str) -> None:
        if pair := self.awardable().get(player):
            self._meetings.setdefault(pair, _Meeting()).awarded_to = player
            self._recent.add(pair)


def open_stage(matches: Sequence[Match]) -> int | None:
    """Return the first stage with a match undecided; None once there is a champion."""
    return next((match.stage for match in matches if match.winner is None), None)


def open_pairs(matches: Sequence[Match]) -> tuple[Pair, ...]:
    """Return the matches that the next race is for."""
    stage = open_stage(matches)
    undecided = (match for match in matches if match.stage == stage and match.winner is None)
    return tuple(filter(None, map(_pair, undecided)))


def _pair(match: Match) -> Pair | None:
    upper, lower = match.players
    return None if upper is None or lower is None else (upper, lower)


def _draw_order(players: int) -> list[int]:
    """Order seeds, from 0, so that the best meet last: 0 7 3 4 1 6 2 5."""
    order = [0]
    while len(order) < players:
        last = 2 * len(order) - 1
        order = [seed for upper in order for seed in (upper, last - upper)]
    return order
