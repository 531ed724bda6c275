"""What can be entered in the ledger, and the SQL for it. The tables are in `store.schema`.

A commit runs these in the order in which they stand here. It writes only its own rooms' rows, so
two nodes never wait for each other. Instants are Unix milliseconds, and a day is a date's ordinal
in the room's zone.
"""

from enum import StrEnum

from spider_race.store.entries import Statement


class Part(StrEnum):
    """What a seat has to do with the running race."""

    IDLE = "idle"
    TURN = "turn"
    """It may begin its attempt."""
    PLAYING = "playing"
    WAITING = "waiting"
    """It has played, and others may still."""
    LEFT = "left"


_RESCORE = "UPDATE overviews SET scorings = scorings + 1 WHERE room IN (SELECT room FROM given)"

# True of every score. It lets SQLite look a seat's up by their keys, and not read the whole room's.
_OF_A_RACE = "number IN (SELECT race FROM races WHERE room IN (SELECT room FROM given))"

FOLDED = Statement(
    "folded text, kept text",
    # Where both were scored, one that took part stands, and of two such the seat that is kept.
    f"""
    DELETE FROM scores WHERE (room, number, seat) IN (
        SELECT room, number, CASE WHEN one.played > other.played THEN kept ELSE folded END
        FROM given JOIN scores AS one USING (room) JOIN scores AS other USING (room, number)
        WHERE one.seat = folded AND other.seat = kept AND {_OF_A_RACE}
    )
    """,
    f"""
    UPDATE scores SET seat = kept FROM given
    WHERE scores.room = given.room AND seat = folded AND {_OF_A_RACE}
    """,
    # In a room that repeats, a streak is the deals played since the last one that was missed.
    f"""
    UPDATE seats SET
        last_day = (
            SELECT max(last_day) FROM seats WHERE room = given.room AND seat IN (kept, folded)
        ),
        streak = (
            SELECT count(*) FROM (
                SELECT number + row_number() OVER (ORDER BY number DESC) AS run,
                    max(number) OVER () AS latest
                FROM scores WHERE room = given.room AND seat = kept AND played > 0 AND {_OF_A_RACE}
            ) AS deals WHERE run = latest + 1
        )
    FROM given WHERE seats.room = given.room AND seat = kept
        AND (SELECT repeat FROM overviews WHERE room = given.room)
    """,
    _RESCORE,
    barrier=True,
)
"""Two seats turn out to be one person's, and get one line in the room's table."""

NAMED = Statement(
    "seat text, name text, bot text",
    """
    INSERT INTO seats ({columns}) SELECT * FROM given WHERE true ON CONFLICT (room, seat)
    DO UPDATE SET name = excluded.name, bot = coalesce(excluded.bot, seats.bot)
    """,
)
"""History shows each seat under its latest name."""

HOSTED = Statement(
    "player text, at bigint, is_host boolean",
    """
    INSERT INTO hosts SELECT room, player, at FROM given WHERE is_host
    ON CONFLICT (room, player) DO UPDATE SET at = excluded.at
    """,
    "DELETE FROM hosts WHERE (room, player) IN (SELECT room, player FROM given WHERE NOT is_host)",
)
"""A player may run the room, even without a seat; or may no longer."""

CLAIMED = Statement(
    "seat text, player text",
    *(
        f"UPDATE {table} SET player = given.player FROM given"
        f" WHERE {table}.room = given.room AND {table}.seat = given.seat"
        for table in ("seats", "results")
    ),
)
"""A seat and its results, past ones too, are this player's; or nobody's."""

TURN = Statement(
    "seat text, part text, at bigint",
    """
    UPDATE seats SET part = given.part, at = given.at FROM given
    WHERE seats.room = given.room AND seats.seat = given.seat
    """,
)

ATTEMPT = Statement(
    "seat text, race bigint, suits bigint, undo text, zone text, rush bigint, ended_at bigint,"
    " rank bigint, state text, runs bigint, moves bigint, score bigint, hints bigint,"
    " best_runs bigint, best_ms bigint, time bigint, total bigint",
    """
    INSERT INTO attempts ({columns}) SELECT * FROM given WHERE true
    ON CONFLICT (room, seat, race) DO UPDATE SET ({columns}) = ({excluded})
    """,
)
"""An own-clock attempt stopped, or went on again. It is kept until its race ends.

Its rank is lower the better it is. Places would have to be written again after each attempt.
"""

OVERVIEW = Statement(
    "title text, format text, clock text, repeat boolean, zone text, phase text, race bigint,"
    " started_at bigint, deadline bigint",
    """
    INSERT INTO overviews ({columns}) SELECT * FROM given WHERE true
    ON CONFLICT (room) DO UPDATE SET ({columns}) = ({excluded})
    """,
    """
    DELETE FROM attempts WHERE room IN (SELECT room FROM given) AND NOT EXISTS (
        SELECT 1 FROM overviews
        WHERE overviews.room = attempts.room AND overviews.race = attempts.race AND phase = 'racing'
    )
    """,
    key=0,
)
"""What a list of rooms shows of this one."""

HEAT = Statement(
    "phase text, began_at bigint, unplaced text, rank bigint, state text, runs bigint,"
    " moves bigint, score bigint, best_runs bigint, best_down bigint, best_ms bigint, ghost text",
    """
    UPDATE heats SET
        (phase, began_at, rank, state, runs, moves, score, best_runs, best_down, best_ms, ghost) = (
            given.phase, given.began_at, given.rank, given.state, given.runs, given.moves,
            given.score, given.best_runs, given.best_down, given.best_ms, given.ghost
        ),
        unplaced = coalesce(heats.unplaced, given.unplaced)
    FROM given WHERE heats.room = given.room
    """,
    key=0,
)
"""How the one attempt in a heat of today's deal stands."""

RACE = Statement(
    "race bigint, started_at bigint, ended_at bigint, suits bigint, undo text, zone text,"
    " rush bigint, rank_by text, target_runs bigint, counted boolean, racers bigint",
    "INSERT INTO races ({columns}) SELECT * FROM given WHERE true ON CONFLICT DO NOTHING",
)

RESULT = Statement(
    "race bigint, seat text, place bigint, state text, runs bigint, moves bigint, score bigint,"
    " best_runs bigint, best_down bigint, best_ms bigint, done_ms bigint, hints bigint,"
    " too_fast boolean, usual_ms bigint, won boolean, time bigint, total bigint, ended_at bigint,"
    " suits bigint, played boolean",
    """
    INSERT INTO results ({columns}, player)
    SELECT *, (SELECT player FROM seats WHERE seats.room = given.room AND seats.seat = given.seat)
    FROM given WHERE true ON CONFLICT DO NOTHING
    """,
    key=2,
)

VOIDED = Statement(
    "race bigint",
    "UPDATE races SET counted = false WHERE (room, race) IN (SELECT * FROM given)",
    """
    UPDATE results SET played = false, won = false, time = NULL, total = NULL
    WHERE (room, race) IN (SELECT * FROM given)
    """,
)

SCORED = Statement(
    "number bigint",
    "DELETE FROM scores WHERE (room, number) IN (SELECT * FROM given)",
    _RESCORE,
    barrier=True,
)
"""The scores that follow replace any under this number, so a ruling can change or empty them."""

SCORE = Statement(
    "seat text, number bigint, month text, first_day bigint, last_day bigint, points float8,"
    " played integer, wins integer, solved integer, honours integer, hints integer",
    """
    INSERT INTO scores
    SELECT room, number, seat, month, points, played, wins, solved, honours, hints FROM given
    """,
    """
    UPDATE seats SET last_day = given.last_day,
        streak = 1 + CASE WHEN first_day <= seats.last_day + 1 THEN streak ELSE 0 END
    FROM given WHERE seats.room = given.room AND seats.seat = given.seat
        AND played > 0 AND seats.last_day < given.last_day
    """,
    redone=True,
)
"""To keep a streak, the next must begin by the day after the last on which this one was open."""

SKIPPED = Statement(
    "after_day bigint, last_day bigint",
    """
    UPDATE seats SET last_day = given.last_day FROM given
    WHERE seats.room = given.room AND seats.last_day = after_day
    """,
)
"""A room that repeats had no deal on some days, so they break no streak."""
