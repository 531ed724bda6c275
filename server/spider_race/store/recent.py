"""How someone has done lately, for a bot that is to match them."""

from collections.abc import Sequence

from spider_race.store.sql import Row, Sql

_OF_PLAYER = """player IN (
    SELECT same.id FROM players AS me JOIN players AS same USING (person) WHERE me.id = $1
)"""

# Races that did not count are wanted too: that is how a game ends that is left for a new deal.
_RESULTS = """
    SELECT best_runs, best_down,
        coalesce(done_ms, CASE WHEN rush > 0 AND counted THEN rush * 1000 ELSE best_ms END),
        rush > 0
    FROM (
        SELECT * FROM results WHERE {whose} AND suits = $2 AND best_ms > 0
        ORDER BY ended_at DESC LIMIT 50
    ) AS mine JOIN races USING (room, race)
    ORDER BY mine.ended_at DESC
"""


async def recent_results(db: Sql, seat: str, owner: str | None, suits: int) -> Sequence[Row]:
    """Return the best runs and face-down cards, the time played, and whether it was a rush.

    They are newest first: a player's in every room, or else those of the seat.
    """
    sql = _RESULTS.format(whose=_OF_PLAYER if owner else "seat = $1")
    return await db.query(sql, owner or seat, suits)
