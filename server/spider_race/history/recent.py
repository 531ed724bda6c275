"""How someone has done lately, for a bot that is to match them."""

from collections.abc import Sequence

from spider_race.store.sql import Row, Sql

LATEST = 30

_OF_PLAYER = """player IN (
    SELECT same.id FROM players AS me JOIN players AS same USING (person) WHERE me.id = $1
)"""

# Races that did not count are wanted too: that is how a game ends that is left for a new deal.
_RESULTS = """
    SELECT best_runs, best_down,
        coalesce(done_ms, CASE WHEN rush > 0 AND counted THEN rush * 1000 ELSE best_ms END),
        rush > 0,
        (
            SELECT CASE WHEN mine.place < min(place) THEN 1
                WHEN mine.place > min(place) THEN -1 ELSE 0 END
            FROM results JOIN seats USING (room, seat)
            WHERE room = mine.room AND race = mine.race AND bot = 'match'
        )
    FROM (
        SELECT * FROM results WHERE {whose} AND suits = $2 AND best_ms > 0
        ORDER BY ended_at DESC LIMIT $3
    ) AS mine JOIN races USING (room, race)
    ORDER BY mine.ended_at DESC
"""


async def recent_results(db: Sql, seat: str, owner: str | None, suits: int) -> Sequence[Row]:
    """Return `bots.matching.Past` as rows, newest first: a player's anywhere, or else a seat's."""
    sql = _RESULTS.format(whose=_OF_PLAYER if owner else "seat = $1")
    return await db.query(sql, owner or seat, suits, LATEST)
