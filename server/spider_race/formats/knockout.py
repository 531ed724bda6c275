"""A knockout: the loser of each match goes out."""

from collections import Counter

from spider_protocol.tournament import Standing
from spider_race.formats.bracket import Bracket, open_pairs, open_stage
from spider_race.formats.history import History, Outlook
from spider_race.formats.standings import Key, ranked


def play_off(history: History) -> Outlook:
    rounds, rulings = history.rounds, history.rulings
    undrawn = {player for player, departure in rulings.gone.items() if departure.undrawn}
    bracket = Bracket([player for player in history.entrants if player not in undrawn], history)
    matches = bracket.matches()
    stage = open_stage(matches)
    pairs = open_pairs(matches)
    opponents = dict(pairs) | {lower: upper for upper, lower in pairs}
    won = Counter(
        match.winner for match in matches if match.decided_by not in ("bye", "disqualification")
    )
    byes = {match.winner for match in matches if match.decided_by == "bye" and stage == 0}
    out_in = {
        player: match.stage
        for match in matches
        for player in match.players
        if player != match.winner and (match.winner or player in rulings.gone)
    }
    absent = undrawn | {
        player for player in out_in if player and rounds and rounds[-1].absent(player)
    }

    def status(player: str) -> str:
        if stage is None:
            return "done"
        if player in out_in:
            return "out"
        if player in opponents:
            return "racing"
        return "bye" if player in byes else "waiting"

    def survival(line: Standing) -> Key:
        return (1,) if line.absent else (-out_in.get(line.id, len(matches)),)

    lines = (
        Standing(
            id=player,
            name=name,
            place=0,
            points=float(won[player]),
            seed=seed,
            status=rulings.status(player, status(player)),
            opponent=opponents.get(player),
            absent=player in absent,
        )
        for seed, (player, name) in enumerate(history.entrants.items(), start=1)
    )
    return Outlook(
        finished=stage is None,
        stage="knockout",
        standings=ranked(lines, survival),
        bracket=tuple(matches),
        racers=tuple(player for player in history.entrants if player in opponents),
        pairs=pairs,
        awardable=frozenset(bracket.claims(matches, history.latest)),
    )
