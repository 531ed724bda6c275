"""Players: a name, the ids under which rooms know them, and the hash of each device's key.

A change is made in the name of a key, and does nothing if that key has just been revoked.

A key that is in `devices` works. Its row in `lineage` stays when it merely ends, as a visit does,
and goes when it is revoked. The links that rooms told it stand for as long as that row does.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Literal, NamedTuple

from spider_protocol.history import Device
from spider_race.player import Player
from spider_race.store.sql import NEVER, Change, Sql, placeholders, slices

MAX_DEVICES = 50

_AT_ONCE = 500
_ID_LENGTH = 16

_BY_KEY = "devices JOIN players AS me ON me.id = devices.player"
_WITH_MERGED = f"{_BY_KEY} JOIN players AS same ON same.person = me.person"
_MY_IDS = f"(SELECT same.id FROM {_WITH_MERGED} WHERE key_hash = (SELECT mine FROM given))"

_IDENTIFY = f"""
    SELECT me.id, me.name, kind, until, succeeds, same.id, same.created_at
    FROM {_WITH_MERGED} WHERE key_hash = $1
"""

_DEVICES = f"""
    SELECT theirs.key_hash, theirs.kind, theirs.label, theirs.created_at, theirs.used_at
    FROM {_WITH_MERGED} JOIN devices AS theirs ON theirs.player = same.id
    WHERE devices.key_hash = $1 ORDER BY theirs.used_at DESC, theirs.key_hash
"""

_NEW_KEY = "key_hash text, kind text, label text, now bigint, until bigint, succeeds text"
_NEW_ROW = "given.key_hash, given.kind, given.label, now, now, given.until, given.succeeds"

_ADD = f"""
    INSERT INTO devices SELECT player, {_NEW_ROW} FROM given JOIN devices ON devices.key_hash = mine
"""

# A key that succeeds another takes its place, and does not descend from it.
_DESCEND = """
    INSERT INTO lineage
    SELECT made.player, made.key_hash, CASE WHEN made.succeeds IS NULL THEN mine ELSE parent END
    FROM given JOIN devices AS made USING (key_hash) LEFT JOIN lineage ON lineage.key_hash = mine
"""

# The keys that a revoked one made go with it, but for the asker's and those that it made in turn.
_REVOKE = f"""
    DELETE FROM lineage WHERE key_hash IN (
        WITH RECURSIVE revoked (key_hash) AS (
            SELECT key_hash FROM lineage WHERE player IN {_MY_IDS}
                AND substr(key_hash, 1, {_ID_LENGTH}) = (SELECT device FROM given)
            UNION
            SELECT made.key_hash FROM revoked JOIN lineage AS made ON parent = revoked.key_hash
            WHERE made.key_hash <> (SELECT mine FROM given)
        ) SELECT key_hash FROM revoked
    )
"""

_END_REVOKED = f"""
    DELETE FROM devices WHERE player IN {_MY_IDS}
        AND NOT EXISTS (SELECT 1 FROM lineage WHERE lineage.key_hash = devices.key_hash)
"""

_ANNOUNCE_IF_FULL = f"""
    UPDATE key_changes SET total = total + 1
    WHERE (SELECT count(*) FROM devices WHERE player IN {_MY_IDS}) >= {MAX_DEVICES}
"""

_MAKE_SPACE = f"""
    DELETE FROM devices WHERE player IN {_MY_IDS} AND key_hash NOT IN (
        SELECT key_hash FROM devices WHERE player IN {_MY_IDS}
        ORDER BY key_hash = (SELECT mine FROM given) DESC, kind = 'link', used_at DESC
        LIMIT {MAX_DEVICES - 1}
    )
"""

# For a merge: of two attempts at one day's deal, the one that began first stands.
_ONE_ATTEMPT = f"""
    UPDATE heats SET unplaced = 'removed' WHERE player IN {_MY_IDS} AND EXISTS (
        SELECT 1 FROM heats AS other
        WHERE other.player IN {_MY_IDS} AND other.day = heats.day AND other.suits = heats.suits
            AND (coalesce(other.began_at, {NEVER}), other.room)
                < (coalesce(heats.began_at, {NEVER}), heats.room)
    )
"""

_UNUSED = " AND ".join(
    f"""NOT EXISTS (
        SELECT 1 FROM players AS same JOIN {table} ON {table}.player = same.id
        WHERE same.person = players.person
    )"""
    for table in ("seats", "hosts")
)

# First in a transaction, this also makes it wait for any other that changes keys. So a key that is
# being revoked cannot slip in a new one.
_ANNOUNCE = Change(
    "step bigint", "UPDATE key_changes SET total = total + (SELECT step FROM given)", [(1,)]
)
_WAIT = _ANNOUNCE._replace(rows=[(0,)])


Kind = Literal["browser", "link", "program"]


class NewKey(NamedTuple):
    key_hash: str
    kind: Kind
    label: str
    now: int
    until: int | None = None
    succeeds: str | None = None
    """A key that ends when this one is first used, so that a lost answer loses nothing."""


def device_id(key_hash: str) -> str:
    return key_hash[:_ID_LENGTH]


async def create(db: Sql, player: str, name: str, key: NewKey) -> None:
    await db.change(
        Change(
            "id text, name text, now bigint",
            "INSERT INTO players SELECT id, id, name, now FROM given",
            [(player, name, key.now)],
        ),
        *_adding(player, key, f"INSERT INTO devices SELECT mine, {_NEW_ROW} FROM given"),
    )


async def identify(db: Sql, key_hash: str) -> Player | None:
    rows = await db.query(_IDENTIFY, key_hash, urgent=True)
    if not rows:
        return None
    player, name, kind, until, succeeds, *_ = rows[0]
    ids, created_at = frozenset(row[5] for row in rows), min(row[6] for row in rows)
    return Player(player, ids, name, created_at, key_hash, kind, until, succeeds)


async def ended(db: Sql, known: Set[str]) -> set[str]:
    """Return those of these players who were deleted, and of these keys that were revoked."""
    gone = set(known)
    for some in slices(list(known), _AT_ONCE):
        listed = placeholders(len(some))
        sql = f"""
            SELECT id FROM players WHERE id IN ({listed})
            UNION ALL SELECT key_hash FROM lineage WHERE key_hash IN ({listed})
        """
        gone -= {found for (found,) in await db.query(sql, *some, urgent=True)}
    return gone


async def shared_key(db: Sql, player: str) -> str | None:
    """Return the hash of the key that a player has kept from schema 2, if they still have it."""
    sql = f"SELECT key_hash FROM {_WITH_MERGED} WHERE same.id = $1 AND kind = 'shared' LIMIT 1"
    return next((key_hash for (key_hash,) in await db.query(sql, player, urgent=True)), None)


async def devices(db: Sql, player: Player) -> list[Device]:
    return [
        Device(device_id(key_hash), kind, label, made, used, key_hash == player.key_hash)
        for key_hash, kind, label, made, used in await db.query(_DEVICES, player.key_hash)
    ]


async def add_key(db: Sql, player: Player, key: NewKey) -> None:
    space = _as(player, _ANNOUNCE_IF_FULL), _as(player, _MAKE_SPACE)
    await db.change(_WAIT, *space, *_adding(player.key_hash, key))


async def replace_keys(db: Sql, player: Player, key: NewKey) -> None:
    """Make this the player's only key, but for one that it succeeds."""
    others = f"""
        DELETE FROM lineage WHERE player IN {_MY_IDS}
            AND key_hash NOT IN (SELECT new FROM given UNION SELECT kept FROM given)
    """
    kept = key.succeeds or key.key_hash
    revoking = _as(player, others, new=key.key_hash, kept=kept), _as(player, _END_REVOKED)
    await db.change(_ANNOUNCE, *_adding(player.key_hash, key), *revoking)


async def take_over(db: Sql, player: Player) -> None:
    """Revoke the key that this one succeeds."""
    settled = "UPDATE devices SET succeeds = NULL WHERE key_hash = (SELECT mine FROM given)"
    await db.change(*_revoking(player, player.succeeds or ""), _as(player, settled))


async def sign_out(db: Sql, player: Player, device: str) -> None:
    """End the asker's key, or revoke another of theirs, by its device's id or its whole hash."""
    if device_id(device) == device_id(player.key_hash):
        own = "DELETE FROM devices WHERE key_hash = (SELECT mine FROM given)"
        await db.change(_ANNOUNCE, _as(player, own))
    else:
        await db.change(*_revoking(player, device))


async def note_use(db: Sql, used_at: Mapping[str, int]) -> None:
    update = "UPDATE devices SET used_at = given.at FROM given WHERE key_hash = given.used"
    await db.change(Change("used text, at bigint", update, list(used_at.items())))


async def key_changes(db: Sql, now: int) -> int:
    """End the keys whose time is up. Return a number that changes whenever any key is revoked."""
    soonest = "SELECT min(until) FROM devices WHERE until IS NOT NULL"
    [(total, until)] = await db.query(f"SELECT total, ({soonest}) FROM key_changes", urgent=True)
    if until is None or until > now:
        return int(total)
    expired = "DELETE FROM devices WHERE until <= (SELECT now FROM given)"
    await db.change(_ANNOUNCE, Change("now bigint", expired, [(now,)]))
    return int(total) + 1


async def sizes(db: Sql, key_hashes: Sequence[str]) -> dict[str, int]:
    """Return how many ids each key's player has, which a merge raises. Revoked keys are absent."""
    found: dict[str, int] = {}
    for some in slices(key_hashes, _AT_ONCE):
        listed = placeholders(len(some))
        sql = f"SELECT key_hash, count(*) FROM {_WITH_MERGED} WHERE key_hash IN ({listed})"
        rows = await db.query(f"{sql} GROUP BY key_hash", *some, urgent=True)
        found.update((row[0], row[1]) for row in rows)
    return found


async def rename(db: Sql, player: Player, name: str) -> None:
    await db.change(_renaming(player, name))


async def unname(db: Sql, player: str, names: Iterable[str]) -> None:
    """Clear a player's name if it is one of these."""
    update = """
        UPDATE players SET name = '' WHERE (person, name) IN (
            SELECT known.person, given.name FROM given JOIN players AS known ON known.id = given.id
        )
    """
    await db.change(Change("id text, name text", update, [(player, name) for name in names]))


async def merge(db: Sql, player: Player, *, into: Player) -> None:
    """Make two players one, who has the keys, the seats and the results of both."""
    joining = f"""
        UPDATE players SET person = me.person FROM {_BY_KEY}
        WHERE key_hash = (SELECT theirs FROM given) AND players.id IN {_MY_IDS}
    """
    renaming = _renaming(into, into.name or player.name)
    one_attempt = _as(player, _ONE_ATTEMPT)
    await db.change(_ANNOUNCE, _as(player, joining, theirs=into.key_hash), renaming, one_attempt)


async def delete(db: Sql, player: Player) -> None:
    """Forget a player. Their ids stay in rooms' logs, where they lead to nobody."""
    await db.change(
        _ANNOUNCE,
        _as(player, f"DELETE FROM players WHERE id IN {_MY_IDS}"),
        _keys_of_the_gone([(id_,) for id_ in player.ids]),
    )


async def expire(db: Sql, made_before: int) -> None:
    """Delete old players whom no room knows."""
    old = await db.query(f"SELECT id FROM players WHERE created_at < $1 AND {_UNUSED}", made_before)
    still_unused = f"DELETE FROM players WHERE id IN (SELECT id FROM given) AND {_UNUSED}"
    for some in slices(old, _AT_ONCE):
        await db.change(_ANNOUNCE, Change("id text", still_unused, some), _keys_of_the_gone(some))


def _as(player: Player, sql: str, **texts: str) -> Change:
    """Return a change whose one given row has the hash of the player's key as ``mine``."""
    columns = ", ".join(f"{name} text" for name in ("mine", *texts))
    return Change(columns, sql, [(player.key_hash, *texts.values())])


def _adding(mine: str, key: NewKey, insert: str = _ADD) -> list[Change]:
    return [Change(f"mine text, {_NEW_KEY}", sql, [(mine, *key)]) for sql in (insert, _DESCEND)]


def _revoking(player: Player, device: str) -> list[Change]:
    return [_ANNOUNCE, _as(player, _REVOKE, device=device_id(device)), _as(player, _END_REVOKED)]


def _renaming(player: Player, name: str) -> Change:
    update = f"UPDATE players SET name = (SELECT name FROM given) WHERE id IN {_MY_IDS}"
    return _as(player, update, name=name)


def _keys_of_the_gone(ids: Sequence[Sequence[str]]) -> Change:
    gone = "SELECT id FROM given WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = given.id)"
    return Change("id text", f"DELETE FROM devices WHERE player IN ({gone})", ids)
