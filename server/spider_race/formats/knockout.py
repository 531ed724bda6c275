"""A knockout: the loser of each match goes out."""

from collections import Counter

from spider_protocol.tournament import Standing
from spider_race.formats.bracket import Bracket, open_pairs, open_stage
from spider_race.formats.outlook import Merit, Outlook, ranked
from spider_race.formats.scorebook import Scorebook


def assess(book: Scorebook) -> Outlook:
    rounds, rulings = book.rounds, book.rulings
    undrawn = {seat for seat, went in rulings.gone.items() if went.fact.undrawn}
    bracket = Bracket([seat for seat in book.entrants if seat not in undrawn], book)
    matches = bracket.matches()
    stage = open_stage(matches)
    pairs = open_pairs(matches)
    opponents = dict(pairs) | {lower: upper for upper, lower in pairs}
    won = Counter(
        match.winner for match in matches if match.decided_by not in ("bye", "disqualification")
    )
    byes = {match.winner for match in matches if match.decided_by == "bye" and stage == 0}
    out_in = {
        seat: match.stage
        for match in matches
        for seat in match.players
        if seat != match.winner and (match.winner or seat in rulings.gone)
    }
    absent = undrawn | {seat for seat in out_in if seat and rounds and rounds[-1].absent(seat)}

    def status(seat: str) -> str:
        if stage is None:
            return "done"
        if seat in out_in:
            return "out"
        if seat in opponents:
            return "racing"
        return "bye" if seat in byes else "waiting"

    def survival(line: Standing) -> Merit:
        return (1,) if line.absent else (-out_in.get(line.id, len(matches)),)

    lines = (
        Standing(
            id=seat,
            name=name,
            place=0,
            points=float(won[seat]),
            seed=seed,
            status=rulings.status(seat, status(seat)),
            opponent=opponents.get(seat),
            absent=seat in absent,
        )
        for seed, (seat, name) in enumerate(book.entrants.items(), start=1)
    )
    return Outlook(
        finished=stage is None,
        standings=ranked(lines, survival),
        bracket=tuple(matches),
        racers=tuple(seat for seat in book.entrants if seat in opponents),
        pairs=pairs,
        awardable=frozenset(bracket.claims(matches, book.latest)),
    )
