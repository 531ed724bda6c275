"""Every reason is checked against what the engine says that the action did."""

from itertools import takewhile

import pytest

from tests.bots.playing import LEVELS, games_of


def turned(step):
    return step.after.position.down < step.before.position.down


def completed(step):
    return step.after.runs > step.before.runs


def dealt(step):
    return len(step.after.position.stock) < len(step.before.position.stock)


def outcome(steps):
    """Return the first step that no move can take back."""
    return next(step for step in steps if turned(step) or completed(step) or dealt(step))


def suited(pile):
    return len(list(pile.groups()))


def built(steps):
    source, count, target = steps[0].advice.move
    before, after = steps[0].before.position.piles, steps[0].after.position.piles
    return suited(after[target]) > max(count, suited(before[source]))


def filled(steps):
    target = steps[0].advice.move[2]
    until_deal = takewhile(lambda step: not dealt(step), steps)
    return (
        not steps[0].before.position.piles[target].up
        and all(step.after.position.piles[target].up for step in until_deal)
        and dealt(outcome(steps))
    )


CLAIMS = {
    "turns a card": lambda steps: turned(steps[0]),
    "completes a run": lambda steps: completed(steps[0]),
    "builds in suit": built,
    "empties a column": lambda steps: not steps[0].after.position.piles[steps[0].advice.move[0]].up,
    "fills the empty column so that you can deal": filled,
    "prepares to turn a card": lambda steps: turned(outcome(steps)),
    "prepares to complete a run": lambda steps: completed(outcome(steps)),
    "tidies up before the deal": lambda steps: dealt(outcome(steps)),
    "brings new cards to work with": lambda steps: dealt(steps[0]),
}


def uses():
    """Yield each reason given, with the steps from there to the end of its game."""
    for level in LEVELS:
        for game in games_of(level):
            for done, step in enumerate(game):
                yield step.advice.reason, game[done:]


def test_no_other_reason_is_given():
    assert {reason for reason, _ in uses()} == set(CLAIMS)


@pytest.mark.parametrize("reason", CLAIMS)
def test_the_reason_is_true(reason):
    assert all(CLAIMS[reason](steps) for given, steps in uses() if given == reason)
