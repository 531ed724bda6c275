"""A knockout: the loser of each match goes out."""

from collections import Counter
from collections.abc import Sequence

from spider_protocol.models import Settings
from spider_protocol.tournament import Standing
from spider_race.formats.bracket import Bracket, open_pairs, open_stage
from spider_race.formats.history import Entrant, Entry, Outlook
from spider_race.formats.standings import Key, departures, ranked
from spider_race.formats.tournament import Tournament


class Knockout(Tournament):
    @staticmethod
    def assess(
        settings: Settings, entrants: Sequence[Entrant], history: Sequence[Entry]
    ) -> Outlook:
        return play_off(settings, entrants, history)

    def stage_of(self, round_: int) -> str:
        return "knockout"


def play_off(settings: Settings, entrants: Sequence[Entrant], history: Sequence[Entry]) -> Outlook:
    bracket = Bracket([entrant.id for entrant in entrants], settings.best_of, history)
    matches = bracket.matches()
    stage = open_stage(matches)
    pairs = open_pairs(matches)
    gone = departures(history)
    opponents = dict(pairs) | {lower: upper for upper, lower in pairs}
    won = Counter(
        match.winner for match in matches if match.decided_by not in ("bye", "disqualification")
    )
    byes = {match.winner for match in matches if match.decided_by == "bye" and stage == 0}
    out_in = {
        player: match.stage
        for match in matches
        for player in match.players
        if player != match.winner and (match.winner or player in gone)
    }

    def status(player: str) -> str:
        if player in gone:
            return gone[player]
        if stage is None:
            return "done"
        if player in out_in:
            return "out"
        if player in opponents:
            return "racing"
        return "bye" if player in byes else "waiting"

    def survival(line: Standing) -> Key:
        return (-out_in.get(line.id, len(matches)),)

    lines = (
        Standing(
            id=entrant.id,
            name=entrant.name,
            place=0,
            points=float(won[entrant.id]),
            seed=seed,
            status=status(entrant.id),
            opponent=opponents.get(entrant.id),
        )
        for seed, entrant in enumerate(entrants, start=1)
    )
    return Outlook(
        finished=stage is None,
        stage="knockout",
        standings=ranked(lines, survival),
        bracket=tuple(matches),
        racers=tuple(entrant.id for entrant in entrants if entrant.id in opponents),
        pairs=pairs,
        awardable=frozenset(bracket.awardable()),
    )
