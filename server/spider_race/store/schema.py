"""The tables that are the same on both databases: the ledger's, and the players'."""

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

    -- The players who may run a room. From here on every seat has a name, and `host` is not read.
    CREATE TABLE hosts (
        room   {id} NOT NULL,
        player {id} NOT NULL,
        at     bigint NOT NULL,
        PRIMARY KEY (room, player)
    ) {clustered};
    CREATE INDEX hosts_by_player ON hosts (player, at, room);
    INSERT INTO hosts SELECT room, seat, at FROM seats WHERE name IS NULL;
    DELETE FROM seats WHERE name IS NULL;
    INSERT INTO hosts SELECT room, player, max(at) FROM seats WHERE host AND player IS NOT NULL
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
    ALTER TABLE scores ADD hints integer NOT NULL DEFAULT 0;
    UPDATE scores SET solved = CASE WHEN state = 'finished' THEN 1 ELSE 0 END, hints = results.hints
    FROM results JOIN overviews USING (room)
    WHERE (scores.room, number, scores.seat) = (results.room, results.race, results.seat)
        AND format = 'race' AND scores.played > 0 AND (state = 'finished' OR results.hints > 0);

    -- The scores and the results are asked instead. `scorings` goes up when a room's scores change.
    DROP TABLE totals;
    DROP TABLE meetings;
    DROP INDEX crowded_races;
    ALTER TABLE overviews ADD scorings bigint NOT NULL DEFAULT 0;

    -- So that their logs gain the finishes that usual times are made of.
    INSERT INTO backlog SELECT DISTINCT room FROM results JOIN seats USING (room, seat)
    WHERE state = 'finished' AND bot IS NULL ON CONFLICT DO NOTHING;

    -- Of the running race. The rooms that have one enter theirs from the backlog.
    CREATE TABLE attempts (
        room      {id} NOT NULL,
        seat      {id} NOT NULL,
        race      bigint NOT NULL,
        suits     bigint NOT NULL,
        undo      text NOT NULL,
        zone      text NOT NULL,
        rush      bigint NOT NULL,
        ended_at  bigint NOT NULL,
        rank      bigint NOT NULL,
        state     text NOT NULL,
        runs      bigint NOT NULL,
        moves     bigint NOT NULL,
        score     bigint NOT NULL,
        hints     bigint NOT NULL,
        best_runs bigint NOT NULL,
        best_ms   bigint NOT NULL,
        time      bigint,
        total     bigint,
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
    "hosts": "room, player",
    "overviews": "room",
    "scores": "room, number, seat",
    "chunks": "room, stream, position",
    "backlog": "room",
    "chores": "room",
}
"""The tables whose rows go with their room, and their keys.

They are cleared in this order, so that no row of a player's history lacks one that it is joined to.
"""
