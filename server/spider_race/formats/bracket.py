"""A seeded bracket, drawn afresh from what has passed between each pair of entrants.

Two entrants can meet in only one match, so results are kept by pair and not by slot. Overturning a
match then needs no repair of the matches after it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from spider_protocol.tournament import Match
from spider_race import facts
from spider_race.formats.outlook import Pair
from spider_race.formats.rounds import Gone, OldStep, Played, Ruled
from spider_race.formats.scorebook import Scorebook


class Bracket:
    """The matches of ``seeds``, top seed first, after all that is in ``book``."""

    def __init__(self, seeds: Sequence[str], book: Scorebook) -> None:
        self._best_of = book.settings.best_of
        self._lines = [seeds[i] if i < len(seeds) else None for i in _draw_order(len(seeds))]
        self._line_of = {seat: line for line, seat in enumerate(self._lines)}
        self._seed_of = {seat: seed for seed, seat in enumerate(seeds)}
        self._awards: dict[frozenset[str], Ruled[facts.MatchAwarded]] = {}
        self._winners: defaultdict[Pair, dict[int, str]] = defaultdict(dict)
        """Who took each race that counts between two entrants."""
        self._raced_in: dict[str, int] = {}
        """The latest stage in which each entrant has raced."""
        old_rounds = {played.race: played for played in book.rounds if played.scoring == 1}
        for step in book.old_steps:
            self._take(step, old_rounds)
        self._leave_out(book.rulings.gone)
        self._awards |= book.awards
        for played in book.rounds[len(old_rounds) :]:
            # A round's racers are the sides of matches of one stage, so opponents are neighbours.
            racers = [seat for seat in self._lines if seat and seat in played.ranks]
            self._play(played, zip(racers[::2], racers[1::2], strict=False))

    def matches(self) -> list[Match]:
        """Return every match, stage by stage."""
        players = self._lines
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
        if matches and matches[-1].winner in self._forfeits:
            matches[-1] = self._stripped(matches[-1])
        return matches

    def claims(self, matches: Sequence[Match], latest: int) -> dict[str, Pair]:
        """Return the match that each may be awarded: an open one, or one lost since ``latest``."""
        claims = {seat: pair for pair in open_pairs(matches) for seat in pair}
        for match in matches:
            if match.winner and (pair := _pair(match)):
                award = self._awards.get(frozenset(pair))
                if latest in match.races or (award and award.after >= latest):
                    claims[pair[0] if match.winner == pair[1] else pair[1]] = pair
        return {seat: pair for seat, pair in claims.items() if seat not in self._gone}

    def _leave_out(self, gone: Gone) -> None:
        self._gone = gone
        self._left_as = {seat: number for number, seat in enumerate(gone)}
        self._forfeits = {seat for seat, went in gone.items() if went.fact.forfeits}

    def _take(self, step: OldStep, rounds: Mapping[int, Played]) -> None:
        self._leave_out(step.gone)
        matches = self.matches()
        if step.award:
            if pair := self.claims(matches, step.after).get(step.award.seat):
                self._awards[frozenset(pair)] = Ruled(step.after, step.award)
        elif played := rounds.get(step.after):
            stage = open_stage(matches)
            racers = {p for p, rank in played.ranks.items() if rank is not None or p in step.gone}
            if racers <= {p for match in matches if match.stage == stage for p in match.players}:
                self._play(played, open_pairs(matches))

    def _play(self, played: Played, pairs: Iterable[Pair]) -> None:
        for upper, lower in pairs:
            ranks = self._rank(upper, played), self._rank(lower, played)
            if ranks[0] and ranks[1]:
                self._winners[upper, lower][played.race] = upper if ranks[0] < ranks[1] else lower
                stage = (self._line_of[upper] ^ self._line_of[lower]).bit_length() - 1
                self._raced_in[upper] = self._raced_in[lower] = stage

    def _rank(self, seat: str, played: Played) -> tuple[int, int] | None:
        """Return what the lower of takes a race; None for one who was taken out before its end."""
        rank, departure = played.ranks.get(seat), self._gone.get(seat)
        if rank is None or (departure and departure.after < played.race):
            return None
        return rank, self._seed_of[seat]

    def _decided(self, match: Match) -> Match:
        """Return a match whose sides are known, with what has come of it so far."""
        pair = _pair(match)
        if pair is None:
            winner = match.players[0] or match.players[1]
            return replace(match, winner=winner, decided_by="walkover" if match.stage else "bye")
        if races := self._winners.get(pair):
            winners = list(races.values())
            wins = winners.count(pair[0]), winners.count(pair[1])
            match = replace(match, wins=wins, races=tuple(races))
        if award := self._awards.get(frozenset(pair)):
            return replace(match, winner=award.fact.seat, decided_by="award")
        if (most := max(match.wins)) > self._best_of // 2:
            return replace(match, winner=pair[match.wins.index(most)], decided_by="play")
        if self._gone.keys().isdisjoint(pair):
            return match
        stayed = max(pair, key=lambda seat: self._left_as.get(seat, len(self._left_as)))
        match = replace(match, winner=stayed, decided_by="walkover")
        # A disqualified winner loses the walkover, unless they have raced in a later stage:
        # taking it away then would undo those races.
        if stayed in self._forfeits and self._raced_in.get(stayed, 0) <= match.stage:
            return self._stripped(match)
        return match

    def _stripped(self, match: Match) -> Match:
        """Take a match from a disqualified winner. It goes to the other, or to nobody."""
        heir = next((p for p in match.players if p and p not in self._forfeits), None)
        return replace(match, winner=heir, decided_by="disqualification")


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


def _draw_order(entrants: int) -> list[int]:
    """Order seeds, from 0, so that the best meet last: 0 7 3 4 1 6 2 5."""
    order = [0]
    while len(order) < entrants:
        last = 2 * len(order) - 1
        order = [seed for upper in order for seed in (upper, last - upper)]
    return order
