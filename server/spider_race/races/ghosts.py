"""Ghosts: how racers got on over time, for someone who races them at another time."""

from spider_protocol.models import Best, Ghost
from spider_race.facts import PastRacer
from spider_race.races.places import finishes, rank
from spider_race.races.race import Race, Racer


def guests(race: Race, racer: Racer | None = None) -> tuple[Ghost, ...]:
    """Return the ghosts that came with a chosen deal, or that were picked for a heat's racer."""
    return tuple(
        _ghost(race, f"ghost-{n}", g, [Best(runs, down, ms) for ms, runs, down in g.marks], g.score)
        for n, g in enumerate(race.deal.ghosts or (race.pacers if racer else ()), start=1)
    )


def seen_by(race: Race, racer: Racer | None) -> tuple[Ghost, ...]:
    """Return those, and in an attempt every rival who has begun."""
    rivals = race.lanes if race.own_clock and racer and racer.playing else ()
    return guests(race, racer) + tuple(
        _ghost(race, rival.id, rival, rival.trail, rival.game.score)
        for rival in rivals
        if rival.appeared and rival is not racer
    )


def _ghost(race: Race, id_: str, who: Racer | PastRacer, trail: list[Best], score: int) -> Ghost:
    rules = race.settings

    def mark(best: Best) -> tuple[int, int, int, int]:
        state = "finished" if finishes(best.runs, rules) else "playing"
        return best.ms, best.runs, best.down, rank(state, best, score, rules.rank_by)

    marks = map(mark, [Best(0, race.opening.position.down, 0), *trail])
    moved_on = who.moved_on if isinstance(who, Racer) else ()
    return Ghost(id_, who.name, tuple(marks), who.bot, moved_on, who.stocks)
