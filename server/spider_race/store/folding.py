"""Making one line of a room's table out of two seats that turn out to be one person's."""

from spider_race.store.sql import Change

_OF = "{0}.room = (SELECT room FROM given) AND {0}.seat = (SELECT {1} FROM given)"

_DROP_DOUBLES = f"""
    DELETE FROM scores WHERE {_OF.format("scores", "{seat}")} AND EXISTS (
        SELECT 1 FROM scores AS other WHERE {_OF.format("other", "{other}")}
            AND other.number = scores.number AND other.played >= scores.played
    )
"""

_PLAYED = f"SELECT number FROM scores WHERE {_OF.format('scores', 'kept')} AND played > 0"

_STATEMENTS = (
    # Where both were scored, one that took part stands, and of two such the seat that is kept.
    _DROP_DOUBLES.format(seat="folded", other="kept"),
    _DROP_DOUBLES.format(seat="kept", other="folded"),
    f"UPDATE scores SET seat = (SELECT kept FROM given) WHERE {_OF.format('scores', 'folded')}",
    f"DELETE FROM totals WHERE {_OF.format('totals', 'folded')} OR {_OF.format('totals', 'kept')}",
    f"""
    INSERT INTO totals SELECT room, month, seat, sum(points), sum(played), sum(wins), count(*),
        sum(solved), sum(honours), sum(hints)
    FROM scores WHERE {_OF.format("scores", "kept")} GROUP BY room, month, seat
    """,
    # In a room that repeats, a streak is the deals played since the last one that was missed.
    f"""
    UPDATE seats SET
        last_day = (
            SELECT max(last_day) FROM seats AS either
            WHERE {_OF.format("either", "kept")} OR {_OF.format("either", "folded")}
        ),
        streak = (
            WITH mine AS ({_PLAYED}) SELECT count(*) FROM mine WHERE number >= (
                SELECT max(number) FROM mine WHERE number - 1 NOT IN (SELECT number FROM mine)
            )
        )
    WHERE {_OF.format("seats", "kept")}
        AND (SELECT repeat FROM overviews WHERE overviews.room = seats.room)
    """,
)


def folding(room: str, folded: str, kept: str) -> list[Change]:
    rows = [(room, folded, kept)]
    return [Change("room text, folded text, kept text", sql, rows) for sql in _STATEMENTS]
