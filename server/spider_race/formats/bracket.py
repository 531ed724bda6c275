"""A seeded bracket, drawn afresh from what has passed between each pair of players.

Two players can meet in only one match, so results are kept by pair and not by slot. Overturning a
match then needs no repair of the matches after it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from spider_protocol.tournament import Match
from spider_race.formats.history import Awarded, Entry, Played, Withdrew, as_if_never_out

Pair = tuple[str, str]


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
        self._disqualified: set[str] = set()
        self._raced_in: dict[str, int] = {}
        """The latest stage in which each player has raced."""
        for index, entry in enumerate(as_if_never_out(history)):
            match entry:
                case Played():
                    self._play(entry)
                case Awarded():
                    self._award(entry.player)
                case Withdrew():
                    self._left_at.setdefault(entry.player, index)
                    if entry.forfeits:
                        self._disqualified.add(entry.player)

    def matches(self) -> list[Match]:
        """Return every match, stage by stage."""
        seeds = self._seeds
        players = [seeds[i] if i < len(seeds) else None for i in _draw_order(len(seeds))]
        known = [True] * len(players)
        matches: list[Match] = []
        for stage in range(len(players).bit_length() - 1):
            column = []
            for slot in range(len(players) // 2):
                match = Match(
                    stage=stage, slot=slot, players=(players[2 * slot], players[2 * slot + 1])
                )
                column.append(
                    self._decided(match) if known[2 * slot] and known[2 * slot + 1] else match
                )
            matches += column
            players = [match.winner for match in column]
            known = [match.decided_by is not None for match in column]
        if matches and matches[-1].winner in self._disqualified:
            matches[-1] = self._stripped(matches[-1])
        return matches

    def awardable(self) -> dict[str, Pair]:
        """Return the match that an award would give to each player who may have one."""
        matches = self.matches()
        claims = {player: pair for pair in open_pairs(matches) for player in pair}
        for match in matches:
            if match.winner and (pair := _pair(match)) and pair in self._recent:
                claims[pair[0] if match.winner == pair[1] else pair[1]] = pair
        return {player: pair for player, pair in claims.items() if player not in self._left_at}

    def _decided(self, match: Match) -> Match:
        """Return a match whose players are known, with what has come of it so far."""
        pair = _pair(match)
        if pair is None:
            winner = match.players[0] or match.players[1]
            return replace(match, winner=winner, decided_by="walkover" if match.stage else "bye")
        meeting = self._meetings.get(pair, _UNMET)
        wins = meeting.wins[pair[0]], meeting.wins[pair[1]]
        match = replace(match, wins=wins, races=tuple(meeting.races))
        if meeting.awarded_to:
            return replace(match, winner=meeting.awarded_to, decided_by="award")
        if max(wins) >= self._wins_needed:
            return replace(match, winner=pair[wins.index(max(wins))], decided_by="play")
        if not any(player in self._left_at for player in pair):
            return match
        stayed = max(pair, key=lambda player: self._left_at.get(player, float("inf")))
        match = replace(match, winner=stayed, decided_by="walkover")
        # A disqualified winner loses the walkover, unless they have raced in a later stage:
        # taking it away then would undo those races.
        if stayed in self._disqualified and self._raced_in.get(stayed, 0) <= match.stage:
            return self._stripped(match)
        return match

    def _stripped(self, match: Match) -> Match:
        """Take a match from a disqualified winner. It goes to the other, or to nobody."""
        heir = next((p for p in match.players if p and p not in self._disqualified), None)
        return replace(match, winner=heir, decided_by="disqualification")

    def _play(self, played: Played) -> None:
        ranks = {r.id: rank for r, rank in zip(played.results, played.match_ranks, strict=True)}
        matches = self.matches()
        stage = open_stage(matches)
        self._recent = set()
        if ranks.keys() - {p for match in matches if match.stage == stage for p in match.players}:
            # Withdrawals during the race settled its whole stage. It must not count for the next.
            return
        for pair in open_pairs(matches):
            if pair[0] in ranks and pair[1] in ranks:
                winner = min(pair, key=lambda player: (ranks[player], self._seed_of[player]))
                meeting = self._meetings.setdefault(pair, _Meeting())
                meeting.wins[winner] += 1
                meeting.races.append(played.race)
                self._recent.add(pair)
                self._raced_in |= dict.fromkeys(pair, stage or 0)

    def _award(self, player: str) -> None:
        if pair := self.awardable().get(player):
            self._meetings.setdefault(pair, _Meeting()).awarded_to = player
            self._recent.add(pair)


def open_stage(matches: Sequence[Match]) -> int | None:
    """Return the first stage with a match undecided; None once the final is decided."""
    return next((match.stage for match in matches if match.decided_by is None), None)


def open_pairs(matches: Sequence[Match]) -> tuple[Pair, ...]:
    """Return the matches that the next race is for."""
    stage = open_stage(matches)
    undecided = (match for match in matches if match.stage == stage and not match.decided_by)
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
