"""One racer against another: whether further play can change their order, and who took the race."""

from collections.abc import Sequence

from spider_race.engine.game import ALL_RUNS, RUN_SCORE, START_SCORE
from spider_race.facts import Outcome
from spider_race.races.race import Race, Racer, State


def can_pass(race: Race, chaser: Racer, leader: Racer, now: int) -> bool:
    """Tell whether a racer who is behind may yet get ahead."""
    if chaser.done:
        return False
    if leader.state is not State.FINISHED:
        return True
    in_time = race.clock(chaser, now) < leader.best.ms
    if race.settings.rank_by == "time":
        return in_time
    # The best case is a finish with the next action, since a deal may complete many runs at once.
    highest = START_SCORE - (chaser.game.moves + 1) + ALL_RUNS * RUN_SCORE
    return highest + in_time > leader.game.score


def is_decided(race: Race, one: Racer, other: Racer, now: int) -> bool:
    """Tell whether further play can no longer change who wins a match's race."""
    states = (one.state, other.state)
    if State.NO_SHOW in states or State.REMOVED in states:
        return True
    if State.RESIGNED in states:
        return not is_owed_a_rival(one, other)
    leader, chaser = sorted((one, other), key=race.rank_of)
    if race.rank_of(leader) == race.rank_of(chaser):
        return one.done and other.done
    return not can_pass(race, chaser, leader, now)


def is_owed_a_rival(one: Racer, other: Racer) -> bool:
    """Tell whether one of a pair has conceded to a rival who may still come."""
    conceded = State.RESIGNED in (one.state, other.state)
    return conceded and any(not (racer.done or racer.appeared) for racer in (one, other))


def match_ranks(results: Sequence[Outcome], starts: Sequence[int]) -> tuple[int, ...]:
    """Number results so that of any two, the lower wins their match. Level ones go by seed."""

    def key(result: Outcome, start: int) -> tuple[int, int]:
        match result.state:
            case "resigned":
                return 1, -(start + (result.done_ms or 0))
            case "no_show":
                return 2, 0
            case "removed":
                return 3, 0
        return 0, result.place

    keys = list(map(key, results, starts))
    numbers = {key: number for number, key in enumerate(sorted(set(keys)))}
    return tuple(numbers[key] for key in keys)
