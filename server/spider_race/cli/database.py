"""``spider-race backup``, ``restore`` and ``copy``."""

import asyncio
from pathlib import Path

import click

from spider_race.cli import reporting
from spider_race.history.backfill import fill_ledger
from spider_race.store import StoreError, describe, is_postgres, open_store
from spider_race.store.transfer import back_up, copy_to_postgres, require_database, restore_from


@click.command()
@click.argument("sqlite")
@click.argument("file", type=click.Path(path_type=Path))
@reporting(StoreError)
def backup(sqlite: str, file: Path) -> None:
    """Back up a SQLite database, even while it is being served.

    Writes a snapshot of the database SQLITE to the new file FILE. The snapshot is a database
    itself: serve it with --database, or put it back with `spider-race restore`.
    """
    if is_postgres(sqlite):
        raise click.ClickException("This backs up SQLite. For PostgreSQL, use pg_dump.")
    back_up(Path(sqlite), file)
    click.echo(f"Backed up {sqlite} to {file}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("sqlite")
@reporting(StoreError)
def restore(file: Path, sqlite: str) -> None:
    """Restore a SQLite database from a backup.

    Puts a copy of the backup FILE in the place of the database SQLITE, which is kept in a new
    folder beside it. Stop the server first.
    """
    if is_postgres(sqlite):
        raise click.ClickException("This restores SQLite. For PostgreSQL, use pg_restore.")
    kept = restore_from(file, Path(sqlite))
    click.echo(f"Restored {file} to {sqlite}." + (f" What was there is in {kept}." if kept else ""))


@click.command()
@click.argument("sqlite")
@click.argument("postgres_url")
@reporting(StoreError)
def copy(sqlite: str, postgres_url: str) -> None:
    """Copy a SQLite database into PostgreSQL.

    Adds every room and player in the file SQLITE, with their keys and history, to the database at
    POSTGRES_URL. Either all are copied or none. Stop the server that uses the file first.
    """
    if is_postgres(sqlite) or not is_postgres(postgres_url):
        raise click.UsageError("Give the SQLite file first, then a postgresql:// URL.")
    rooms = asyncio.run(_copy(Path(sqlite), postgres_url))
    click.echo(f"Copied {rooms} room{'' if rooms == 1 else 's'} to {describe(postgres_url)}.")


async def _copy(source: Path, url: str) -> int:
    require_database(source)
    # Fill the ledger before copying, since a node may serve a room the moment that it arrives.
    store = await open_store(str(source))
    try:
        await fill_ledger(store)
    finally:
        await store.close()
    return await copy_to_postgres(source, url)
