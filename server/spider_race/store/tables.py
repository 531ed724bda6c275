"""The ledger's tables, and how entries are written to them.

A room's commit writes only that room's rows, so that two nodes never wait for each other.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import assert_never

from msgspec import json
from msgspec.structs import astuple

from spider_race import ledger
from spider_race.store.folding import folding
from spider_race.store.sql import Change, Row

CROWD = 16
"""A race of more is left out of ``meetings``, where 256 racers would take 32,640 rows."""

SCHEMA_2 = """
    CREATE TABLE overviews (
        room       {id} PRIMARY KEY,
        title      text NOT NULL,
        format     text NOT NULL,
        clock      text NOT NULL,
        repeat     boolean NOT NULL,
        zone       text NOT NULL,
        phase      text NOT NULL,
        race       bigint NOT NULL,
        started_at bigint,
        deadline   bigint
    ) {clustered};

    -- Every seat that a room has had. A player who hosts the room has one more row, with no name
    -- and their own id for a seat.
    CREATE TABLE seats (
        room     {id} NOT NULL,
        seat     {id} NOT NULL,
        name     text,
        bot      text,
        host     boolean NOT NULL DEFAULT false,
        player   {id},
        part     text NOT NULL DEFAULT 'idle',
        at       bigint NOT NULL DEFAULT 0,
        last_day bigint NOT NULL DEFAULT 0,
        streak   bigint NOT NULL DEFAULT 0,
        PRIMARY KEY (room, seat)
    ) {clustered};
    CREATE INDEX seats_by_player ON seats (player, at, room) WHERE player IS NOT NULL;
    CREATE INDEX seats_in_play ON seats (player, part)
        WHERE player IS NOT NULL AND part IN ('turn', 'playing', 'waiting');

    CREATE TABLE races (
        room       {id} NOT NULL,
        race       bigint NOT NULL,
        started_at bigint NOT NULL,
        ended_at   bigint NOT NULL,
        suits      bigint NOT NULL,
        undo       text NOT NULL,
        counted    boolean NOT NULL,
        racers     bigint NOT NULL,
        PRIMARY KEY (room, race)
    ) {clustered};
    CREATE INDEX crowded_races ON races (room, race, racers) WHERE racers > 16;

    -- The last four columns repeat the race's and the seat's, so that they can be indexed.
    CREATE TABLE results (
        room      {id} NOT NULL,
        race      bigint NOT NULL,
        seat      {id} NOT NULL,
        place     bigint NOT NULL,
        state     text NOT NULL,
        runs      bigint NOT NULL,
        moves     bigint NOT NULL,
        score     bigint NOT NULL,
        best_runs bigint NOT NULL,
        best_down bigint NOT NULL,
        best_ms   bigint NOT NULL,
        done_ms   bigint,
        hints     bigint NOT NULL,
        too_fast  boolean NOT NULL,
        won       boolean NOT NULL,
        time      bigint,
        ended_at  bigint NOT NULL,
        suits     bigint NOT NULL,
        -- The race counts, and this seat took part in it.
        played    boolean NOT NULL,
        player    {id},
        PRIMARY KEY (room, race, seat)
    ) {clustered};
    CREATE INDEX results_by_seat ON results (seat, room, race, place, played);
    CREATE INDEX results_by_player
        ON results (player, ended_at, room, race, place, played, suits, time)
        WHERE player IS NOT NULL;
    CREATE INDEX results_by_time ON results (player, suits, time, played, won, state)
        WHERE player IS NOT NULL;

    -- How often `one` placed above, below and level with `other`, whose id sorts later.
    CREATE TABLE meetings (
        room   {id} NOT NULL,
        one    {id} NOT NULL,
        other  {id} NOT NULL,
        ahead  integer NOT NULL,
        behind integer NOT NULL,
        level  integer NOT NULL,
        PRIMARY KEY (room, one, other)
    ) {clustered};

    CREATE TABLE scores (
        room   {id} NOT NULL,
        number bigint NOT NULL,
        seat   {id} NOT NULL,
        month  {id} NOT NULL,
        points float8 NOT NULL,
        played integer NOT NULL,
        wins   integer NOT NULL,
        PRIMARY KEY (room, number, seat)
    ) {clustered};

    -- The sums of the scores, and their number.
    CREATE TABLE totals (
        room   {id} NOT NULL,
        month  {id} NOT NULL,
        seat   {id} NOT NULL,
        points float8 NOT NULL,
        played integer NOT NULL,
        wins   integer NOT NULL,
        scores integer NOT NULL,
        PRIMARY KEY (room, month, seat)
    ) {clustered};

    -- Players who were merged share a `person`, and keep their ids, which rooms' logs hold.
    CREATE TABLE players (
        id         {id} PRIMARY KEY,
        person     {id} NOT NULL,
        key_hash   {id} UNIQUE,
        name       text NOT NULL,
        created_at bigint NOT NULL
    ) {clustered};
    CREATE INDEX players_by_person ON players (person);

    -- Rooms from before the ledger, until it has been filled from their logs.
    CREATE TABLE backlog (room {id} PRIMARY KEY) {clustered};
    INSERT INTO backlog SELECT code FROM rooms WHERE NOT deleted;
"""
"""Part of both databases' second migration, so it never changes once released."""

SCHEMA_3 = """
    -- A player's keys. One that was theirs in schema 2 may be on any number of devices.
    CREATE TABLE devices (
        player     {id} NOT NULL,
        key_hash   {id} PRIMARY KEY,
        kind       text NOT NULL,
        label      text NOT NULL,
        created_at bigint NOT NULL,
        used_at    bigint NOT NULL,
        until      bigint,
        succeeds   {id}
    ) {clustered};
    CREATE INDEX devices_by_player ON devices (player);
    CREATE INDEX visiting_devices ON devices (until) WHERE until IS NOT NULL;
    INSERT INTO devices
    SELECT id, key_hash, 'shared', '', created_at, created_at, NULL, NULL
    FROM players WHERE key_hash IS NOT NULL;

    -- Each key that has not been revoked, even if it has ended, and the one that made it.
    CREATE TABLE lineage (player {id} NOT NULL, key_hash {id} PRIMARY KEY, parent {id}) {clustered};
    CREATE INDEX lineage_by_player ON lineage (player);
    CREATE INDEX lineage_by_parent ON lineage (parent);
    INSERT INTO lineage SELECT player, key_hash, NULL FROM devices;

    -- Made anew, since SQLite cannot drop a unique column.
    CREATE TABLE keyless_players (
        id         {id} PRIMARY KEY,
        person     {id} NOT NULL,
        name       text NOT NULL,
        created_at bigint NOT NULL
    ) {clustered};
    INSERT INTO keyless_players SELECT id, person, name, created_at FROM players;
    DROP TABLE players;
    ALTER TABLE keyless_players RENAME TO players;
    CREATE INDEX players_by_person ON players (person);

    -- From here on a host's own row is all that says so, and `seats.host` is not read.
    INSERT INTO seats (room, seat, player, at)
    SELECT room, player, player, max(at) FROM seats WHERE host AND player IS NOT NULL
    GROUP BY room, player ON CONFLICT DO NOTHING;

    CREATE TABLE key_changes (total bigint NOT NULL);
    INSERT INTO key_changes VALUES (0);

    ALTER TABLE races ADD zone text NOT NULL DEFAULT 'UTC';
    ALTER TABLE races ADD rank_by text;
    ALTER TABLE races ADD target_runs bigint;
    ALTER TABLE races ADD rush bigint NOT NULL DEFAULT 0;
    ALTER TABLE results ADD total bigint;
    UPDATE races SET zone = overviews.zone FROM overviews
    WHERE overviews.room = races.room AND overviews.zone <> 'UTC';

    ALTER TABLE results ADD usual_ms bigint;
    ALTER TABLE scores ADD solved integer NOT NULL DEFAULT 0;
    ALTER TABLE scores ADD honours integer NOT NULL DEFAULT 0;
    ALTER TABLE totals ADD solved integer NOT NULL DEFAULT 0;
    ALTER TABLE totals ADD honours integer NOT NULL DEFAULT 0;
    ALTER TABLE scores ADD hints integer NOT NULL DEFAULT 0;
    ALTER TABLE totals ADD hints integer NOT NULL DEFAULT 0;
    UPDATE scores SET solved = CASE WHEN state = 'finished' THEN 1 ELSE 0 END, hints = results.hints
    FROM results JOIN overviews USING (room)
    WHERE (scores.room, number, scores.seat) = (results.room, results.race, results.seat)
        AND format = 'race' AND scores.played > 0 AND (state = 'finished' OR results.hints > 0);
    UPDATE totals SET solved = sums.solved, hints = sums.hints
    FROM (
        SELECT room, month, seat, sum(solved) AS solved, sum(hints) AS hints
        FROM scores GROUP BY 1, 2, 3
    ) AS sums
    WHERE (totals.room, totals.month, totals.seat) = (sums.room, sums.month, sums.seat);

    -- So that their logs gain the finishes that usual times are made of.
    INSERT INTO backlog SELECT DISTINCT room FROM results JOIN seats USING (room, seat)
    WHERE state = 'finished' AND bot IS NULL ON CONFLICT DO NOTHING;

    -- Of the running race. The rooms that have one enter theirs from the backlog.
    CREATE TABLE attempts (
        room     {id} NOT NULL,
        seat     {id} NOT NULL,
        race     bigint NOT NULL,
        suits    bigint NOT NULL,
        undo     text NOT NULL,
        zone     text NOT NULL,
        ended_at bigint NOT NULL,
        rank     bigint NOT NULL,
        state    text NOT NULL,
        runs     bigint NOT NULL,
        moves    bigint NOT NULL,
        score    bigint NOT NULL,
        hints    bigint NOT NULL,
        best_ms  bigint NOT NULL,
        time     bigint,
        rush     bigint NOT NULL,
        total    bigint,
        PRIMARY KEY (room, seat, race)
    ) {clustered};
    INSERT INTO backlog SELECT room FROM overviews WHERE clock = 'own' AND phase = 'racing'
    ON CONFLICT DO NOTHING;

    -- Work of many transactions that has been begun: a redaction's plan, or else '' for clearing.
    CREATE TABLE chores (room {id} NOT NULL, plan text NOT NULL);

    CREATE TABLE uptimes (since bigint PRIMARY KEY, until bigint NOT NULL);
    CREATE INDEX open_rounds ON overviews (room)
        WHERE format <> 'race' AND clock = 'own' AND phase = 'racing';

    -- Those of today's deal on which anyone asked to play. Each follows the one before, or 0.
    CREATE TABLE days (
        day       bigint PRIMARY KEY,
        number    bigint NOT NULL,
        closes_at bigint NOT NULL,
        zone      text NOT NULL,
        seed      text NOT NULL,
        follows   bigint NOT NULL UNIQUE
    );

    CREATE TABLE heats (
        room      {id} PRIMARY KEY,
        seat      {id} NOT NULL,
        player    {id} NOT NULL,
        day       bigint NOT NULL,
        suits     bigint NOT NULL,
        phase     text NOT NULL DEFAULT 'lobby',
        began_at  bigint,
        unplaced  text,
        rank      bigint,
        state     text,
        runs      bigint,
        moves     bigint,
        score     bigint,
        best_runs bigint,
        best_down bigint,
        best_ms   bigint,
        ghost     text,
        UNIQUE (player, day, suits)
    );
    CREATE INDEX heats_by_phase ON heats (day, phase);
    CREATE INDEX begun_heats ON heats (day, suits, began_at) WHERE began_at IS NOT NULL;
    CREATE INDEX heats_by_rank ON heats (day, suits, rank, seat, unplaced)
        WHERE rank IS NOT NULL AND unplaced IS NULL;
"""
"""Part of both databases' third migration."""

OF_A_ROOM = {
    "heats": "room",
    "attempts": "room, seat, race",
    "results": "room, race, seat",
    "races": "room, race",
    "seats": "room, seat",
    "overviews": "room",
    "meetings": "room, one, other",
    "scores": "room, number, seat",
    "totals": "room, month, seat",
    "chunks": "room, stream, position",
    "backlog": "room",
    "chores": "room",
}
"""The tables whose rows go with their room, and their keys.

They are cleared in this order, so that no row of a player's history lacks one that it is joined to.
"""

_Statement = tuple[str, str]

_OVERVIEW = (
    "room text, title text, format text, clock text, repeat boolean, zone text, phase text,"
    " race bigint, started_at bigint, deadline bigint",
    """
    INSERT INTO overviews SELECT * FROM given WHERE true ON CONFLICT (room) DO UPDATE SET
        (title, format, clock, repeat, zone, phase, race, started_at, deadline) = (
            excluded.title, excluded.format, excluded.clock, excluded.repeat, excluded.zone,
            excluded.phase, excluded.race, excluded.started_at, excluded.deadline
        )
    """,
)
_NAME = (
    "room text, seat text, name text, bot text",
    """
    INSERT INTO seats (room, seat, name, bot) SELECT * FROM given WHERE true
    ON CONFLICT (room, seat) DO UPDATE
    SET name = excluded.name, bot = coalesce(excluded.bot, seats.bot)
    """,
)
_HOST = (
    "room text, player text, at bigint",
    """
    INSERT INTO seats (room, seat, player, at) SELECT room, player, player, at FROM given WHERE true
    ON CONFLICT (room, seat) DO UPDATE SET at = excluded.at
    """,
)
_UNHOST = (
    "room text, player text",
    "DELETE FROM seats WHERE name IS NULL AND (room, seat) IN (SELECT room, player FROM given)",
)
_CLAIM_SEAT, _CLAIM_RESULTS = (
    (
        "room text, seat text, player text",
        f"UPDATE {table} SET player = given.player FROM given"
        f" WHERE {table}.room = given.room AND {table}.seat = given.seat",
    )
    for table in ("seats", "results")
)
_TURN = (
    "room text, seat text, part text, at bigint",
    """
    UPDATE seats SET part = given.part, at = given.at FROM given
    WHERE seats.room = given.room AND seats.seat = given.seat
    """,
)
_RACE = (
    "room text, race bigint, started_at bigint, ended_at bigint, suits bigint, undo text,"
    " counted boolean, zone text, rank_by text, target_runs bigint, rush bigint, racers bigint",
    """
    INSERT INTO races
    SELECT room, race, started_at, ended_at, suits, undo, counted, racers, zone, rank_by,
        target_runs, rush
    FROM given WHERE true ON CONFLICT DO NOTHING
    """,
)
_ATTEMPT = (
    "room text, seat text, race bigint, suits bigint, undo text, zone text, ended_at bigint,"
    " rank bigint, state text, runs bigint, moves bigint, score bigint, hints bigint,"
    " best_ms bigint, time bigint, rush bigint, total bigint",
    """
    INSERT INTO attempts SELECT * FROM given WHERE true ON CONFLICT (room, seat, race) DO UPDATE SET
        (ended_at, rank, state, runs, moves, score, hints, best_ms, time, total) = (
            excluded.ended_at, excluded.rank, excluded.state, excluded.runs, excluded.moves,
            excluded.score, excluded.hints, excluded.best_ms, excluded.time, excluded.total
        )
    """,
)
_DROP_ENDED_ATTEMPTS = (
    "room text",
    """
    DELETE FROM attempts WHERE room IN (SELECT room FROM given) AND NOT EXISTS (
        SELECT 1 FROM overviews
        WHERE overviews.room = attempts.room AND overviews.race = attempts.race AND phase = 'racing'
    )
    """,
)
_RESULT = (
    "room text, race bigint, seat text, place bigint, state text, runs bigint, moves bigint,"
    " score bigint, best_runs bigint, best_down bigint, best_ms bigint, done_ms bigint,"
    " hints bigint, too_fast boolean, usual_ms bigint, won boolean, time bigint, total bigint,"
    " ended_at bigint, suits bigint, played boolean",
    """
    INSERT INTO results (
        room, race, seat, place, state, runs, moves, score, best_runs, best_down, best_ms, done_ms,
        hints, too_fast, usual_ms, won, time, total, ended_at, suits, played, player
    )
    SELECT *, (SELECT player FROM seats WHERE seats.room = given.room AND seats.seat = given.seat)
    FROM given WHERE true ON CONFLICT DO NOTHING
    """,
)
_VOID_RACE, _VOID_RESULTS = (
    ("room text, race bigint", f"{update} WHERE (room, race) IN (SELECT room, race FROM given)")
    for update in (
        "UPDATE races SET counted = false",
        "UPDATE results SET played = false, won = false, time = NULL, total = NULL",
    )
)
_UNMEET, _MEET = (
    (
        "room text, race bigint",
        f"""
        INSERT INTO meetings
        SELECT room, one.seat, other.seat, {sign}count(*) FILTER (WHERE one.place < other.place),
            {sign}count(*) FILTER (WHERE one.place > other.place),
            {sign}count(*) FILTER (WHERE one.place = other.place)
        FROM (SELECT DISTINCT room, race FROM given) AS these JOIN races USING (room, race)
            JOIN results AS one USING (room, race) JOIN results AS other USING (room, race)
        WHERE racers <= {CROWD} AND one.seat < other.seat AND one.played AND other.played
        GROUP BY room, one.seat, other.seat
        ON CONFLICT (room, one, other) DO UPDATE SET
            ahead = meetings.ahead + excluded.ahead, behind = meetings.behind + excluded.behind,
            level = meetings.level + excluded.level
        """,
    )
    for sign in "-+"
)
_OF_THESE = "(room, number) IN (SELECT room, number FROM given)"
_SUBTRACT, _ADD = (
    (
        "room text, number bigint",
        f"""
        INSERT INTO totals
        SELECT room, month, seat, {sign}sum(points), {sign}sum(played), {sign}sum(wins),
            {sign}count(*), {sign}sum(solved), {sign}sum(honours), {sign}sum(hints)
        FROM scores WHERE {_OF_THESE} GROUP BY room, month, seat
        ON CONFLICT (room, month, seat) DO UPDATE SET
            points = totals.points + excluded.points, played = totals.played + excluded.played,
            wins = totals.wins + excluded.wins, scores = totals.scores + excluded.scores,
            solved = totals.solved + excluded.solved, honours = totals.honours + excluded.honours,
            hints = totals.hints + excluded.hints
        """,
    )
    for sign in "-+"
)
_UNSCORE = "room text, number bigint", f"DELETE FROM scores WHERE {_OF_THESE}"
_SCORE = (
    "room text, number bigint, seat text, month text, points float8, played integer, wins integer,"
    " solved integer, honours integer, hints integer",
    "INSERT INTO scores SELECT * FROM given",
)
_STREAK = (
    "room text, seat text, first_day bigint, last_day bigint, days bigint",
    """
    UPDATE seats SET last_day = given.last_day, streak = given.days + CASE
        WHEN given.first_day <= seats.last_day + 1 THEN streak ELSE 0 END
    FROM given
    WHERE seats.room = given.room AND seats.seat = given.seat AND seats.last_day < given.last_day
    """,
)
_SKIP = (
    "room text, after_day bigint, last_day bigint",
    """
    UPDATE seats SET last_day = given.last_day FROM given
    WHERE seats.room = given.room AND seats.last_day = given.after_day
    """,
)
_HEAT = (
    "room text, phase text, began_at bigint, unplaced text, rank bigint, state text, runs bigint,"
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
)

_WHOLE = {ledger.Attempt: _ATTEMPT, ledger.Skipped: _SKIP, ledger.Named: _NAME, ledger.Turn: _TURN}
"""The entries whose fields are one statement's row."""

# A sum is kept right by taking the old rows off it, changing them, and adding the new.
_IN_ORDER = (
    *(_OVERVIEW, _NAME, _HOST, _UNHOST, _CLAIM_SEAT, _CLAIM_RESULTS, _TURN),
    *(_ATTEMPT, _DROP_ENDED_ATTEMPTS, _HEAT),
    *(_UNMEET, _RACE, _RESULT, _VOID_RACE, _VOID_RESULTS, _MEET),
    *(_SUBTRACT, _UNSCORE, _SCORE, _ADD, _STREAK, _SKIP),
)


def entering(rooms: Iterable[tuple[str, Sequence[ledger.Entry]]]) -> list[Change]:
    """Return the changes that store these rooms' entries."""
    rows: defaultdict[_Statement, list[Row]] = defaultdict(list)
    folds: list[Change] = []
    for room, entries in rooms:
        latest = {_subject(entry): entry for entry in entries}.values()
        for entry in latest:
            if isinstance(entry, ledger.Folded):
                folds += folding(room, entry.seat, entry.into)
            for statement, row in _rows(entry):
                rows[statement].append((room, *row))
        for row in _streaks(entry for entry in latest if isinstance(entry, ledger.Scored)):
            rows[_STREAK].append((room, *row))
    return [Change(*each, rows[each]) for each in _IN_ORDER if each in rows] + folds


def _subject(entry: ledger.Entry) -> object:
    """Return what an entry is about: its kind and first field. Of two alike, the later stands."""
    return None if isinstance(entry, ledger.Overview) else (type(entry), astuple(entry)[0])


def _rows(entry: ledger.Entry) -> Iterator[tuple[_Statement, Row]]:
    fields = astuple(entry)
    match entry:
        case ledger.Overview():
            yield from ((_OVERVIEW, fields), (_DROP_ENDED_ATTEMPTS, ()))
        case ledger.Attempt() | ledger.Skipped() | ledger.Named() | ledger.Turn():
            yield _WHOLE[type(entry)], fields
        case ledger.HeatState():
            ghost = json.encode((entry.marks, entry.stocks)).decode() if entry.marks else None
            yield _HEAT, (*fields[1:-3], *entry.best, ghost)
        case ledger.Hosted(player, at, is_host):
            yield (_HOST, (player, at)) if is_host else (_UNHOST, (player,))
        case ledger.Claimed():
            yield from ((_CLAIM_SEAT, fields), (_CLAIM_RESULTS, fields))
        case ledger.Raced():
            yield from ((statement, (entry.race,)) for statement in (_UNMEET, _MEET))
            yield _RACE, (*fields[:-1], len(entry.results))
            for result in entry.results:
                played = entry.counted and result.state != "no_show"
                yield _RESULT, (entry.race, *astuple(result), entry.ended_at, entry.suits, played)
        case ledger.Voided():
            yield from ((s, fields) for s in (_UNMEET, _VOID_RACE, _VOID_RESULTS, _MEET))
        case ledger.Scored():
            yield from ((statement, (entry.number,)) for statement in (_SUBTRACT, _UNSCORE, _ADD))
            month = f"{date.fromordinal(entry.first_day):%Y-%m}"
            for s in entry.scores:
                counts = map(int, (s.played, s.won, s.solved, s.honoured, s.hints))
                yield _SCORE, (entry.number, s.seat, month, s.points, *counts)
        case ledger.Folded():
            pass  # Not in a batch: two seats may go into one.
        case _:
            assert_never(entry)


def _streaks(scored: Iterable[ledger.Scored]) -> list[Row]:
    """Return each seat's latest unbroken run among these: its first day, its last, its length."""
    runs: dict[str, tuple[int, int, int]] = {}
    for entry in scored:
        for seat in (score.seat for score in entry.scores if score.played):
            first, last, days = runs.get(seat, (0, 0, 0))
            if entry.first_day > last + 1:
                runs[seat] = entry.first_day, entry.last_day, 1
            elif entry.last_day > last:
                runs[seat] = first, entry.last_day, days + 1
    return [(seat, *run) for seat, run in runs.items()]
