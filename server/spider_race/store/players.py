"""Players: a key's hash, a name, and the ids under which rooms know them."""

from collections.abc import Iterable

from spider_race.ledger import Player
from spider_race.store.sql import Change, Sql

_OF_THIS_PERSON = "person = (SELECT person FROM players WHERE id = (SELECT id FROM given))"

_IDENTIFY = """
    SELECT me.id, me.name, same.id, same.created_at
    FROM players AS me JOIN players AS same ON same.person = me.person WHERE me.key_hash = $1
"""

_UNUSED = """
    NOT EXISTS (
        SELECT 1 FROM players AS same JOIN seats ON seats.player = same.id
        WHERE same.person = players.person
    )
"""

_EXPIRE_AT_ONCE = 500


async def create(db: Sql, player: str, key_hash: bytes, name: str, now: int) -> None:
    await db.change(
        Change(
            "id text, key_hash text, name text, now bigint",
            "INSERT INTO players SELECT id, id, key_hash, name, now FROM given",
            [(player, key_hash.hex(), name, now)],
        )
    )


async def identify(db: Sql, key_hash: bytes) -> Player | None:
    rows = await db.query(_IDENTIFY, key_hash.hex())
    if not rows:
        return None
    player, name, *_ = rows[0]
    return Player(player, frozenset(row[2] for row in rows), name, min(row[3] for row in rows))


async def rename(db: Sql, player: Player, name: str) -> None:
    update = f"UPDATE players SET name = (SELECT name FROM given) WHERE {_OF_THIS_PERSON}"
    await db.change(Change("id text, name text", update, [(player.id, name)]))


async def unname(db: Sql, player: str, names: Iterable[str]) -> None:
    """Clear a player's name if it is one of these."""
    update = """
        UPDATE players SET name = '' WHERE (person, name) IN (
            SELECT known.person, given.name FROM given JOIN players AS known ON known.id = given.id
        )
    """
    await db.change(Change("id text, name text", update, [(player, name) for name in names]))


async def replace_key(db: Sql, player: Player, key_hash: bytes) -> None:
    """Make this the player's only key."""
    update = f"""
        UPDATE players SET key_hash = (SELECT key_hash FROM given WHERE given.id = players.id)
        WHERE {_OF_THIS_PERSON}
    """
    await db.change(Change("id text, key_hash text", update, [(player.id, key_hash.hex())]))


async def merge(db: Sql, player: Player, *, into: Player) -> None:
    """Make two players one, who has the keys, the seats and the results of both."""
    joining = f"""
        UPDATE players SET person = host.person FROM given JOIN players AS host ON host.id = host_id
        WHERE players.{_OF_THIS_PERSON}
    """
    await db.change(Change("id text, host_id text", joining, [(player.id, into.id)]))
    await rename(db, into, into.name or player.name)


async def delete(db: Sql, player: Player) -> None:
    """Forget a player. Their ids stay in rooms' logs, where they lead to nobody."""
    await db.change(
        Change("id text", f"DELETE FROM players WHERE {_OF_THIS_PERSON}", [(player.id,)])
    )


async def expire(db: Sql, made_before: int) -> None:
    """Delete old players whom no room knows."""
    old = await db.query(f"SELECT id FROM players WHERE created_at < $1 AND {_UNUSED}", made_before)
    still_unused = f"DELETE FROM players WHERE id IN (SELECT id FROM given) AND {_UNUSED}"
    for start in range(0, len(old), _EXPIRE_AT_ONCE):
        await db.change(Change("id text", still_unused, old[start : start + _EXPIRE_AT_ONCE]))
