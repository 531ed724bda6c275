"""How often Match me beats simulated players of steady skill.

    nice python -m benchmarks.matching

A player has one level's judgement and a steady pace, never undoes, and resigns or moves on at a
dead end. Each starts as a stranger. Tune on other seeds than the default ones.
"""

from math import inf
from random import Random

import click
from msgspec.structs import replace

from benchmarks.played import DEALS, Played, games, joined, timed
from spider_protocol.limits import MAX_DEALS
from spider_protocol.models import Level, Settings, Suits
from spider_race.bots.matching import Past, par_for
from spider_race.bots.pacing import SECONDS
from spider_race.history.recent import LATEST

PLAYERS, WARM_UP, RACES = 100, 5, 20
SLOWNESS = (3, 1, 0.5)
"""A player's average wait, in those of the hard bot."""
JUDGES: tuple[Level, ...] = ("hard", "medium", "easy")
KINDS = {
    "One deal, no limit": (Settings(), inf),
    "One deal, 20 minutes": (Settings(), 1200),
    "Rush, 5 minutes": (Settings(rush=True, time_limit=300), 300),
}
"""The rules, and the player's limit. Alone with a bot, the usual limit waits for the player."""


def wins(
    theirs: list[Played], ours: list[Played], rules: Settings, limit: float, seconds: float
) -> float:
    """Return the share of races that the bot wins after each player's first few."""
    chance, won = Random(0), 0
    for _ in range(PLAYERS):
        results: list[Past] = []
        for race in range(WARM_UP + RACES):
            par = par_for(results[:LATEST], rules)
            if rules.rush:
                deals = chance.sample(range(DEALS), MAX_DEALS)
                player = joined(theirs[deal].first_try for deal in deals)
                bot = joined(ours[deal].first_try for deal in deals)
            else:
                deal = chance.randrange(DEALS)
                player, bot = theirs[deal].first_try, ours[deal].race
            reached, played = timed(player, seconds, chance, limit)
            enough = (played, par.enough) if par.enough and not rules.rush else None
            matched, _ = timed(bot, par.seconds, chance, max(rules.time_limit, played), enough)
            won += race >= WARM_UP and matched > reached
            runs, up = reached.standing
            if reached.earliness:
                lead = (reached > matched) - (reached < matched)
                results.insert(0, Past(runs, -up, round(1000 * played), rules.rush, lead))
    return won / (PLAYERS * RACES)


@click.command(help="Print a Markdown table of the races that Match me wins, in percent.")
@click.option("--seeds", default="strength", show_default=True, help="What the seeds start with.")
def main(seeds: str) -> None:
    click.echo(f"| Suits | Player's judgement | {' | '.join(KINDS)} |")
    click.echo(f"|{'---|' * (2 + len(KINDS))}")
    suits: Suits
    for suits in (1, 2, 4):
        ours = games("match", suits, seeds)
        for judge in JUDGES:
            theirs, cells = games(judge, suits, seeds), []
            for kind, limit in KINDS.values():
                rules = replace(kind, suits=suits)
                shares = (wins(theirs, ours, rules, limit, n * SECONDS["hard"]) for n in SLOWNESS)
                cells.append(", ".join(f"{100 * share:.0f}" for share in shares))
            click.echo(f"| {suits} | `{judge}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
