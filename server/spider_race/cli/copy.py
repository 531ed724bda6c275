"""``spider-race copy``."""

import asyncio
from pathlib import Path

import click

from spider_race.history.backfill import fill_ledger
from spider_race.store import StoreError, describe, is_postgres, open_store
from spider_race.store.transfer import copy_to_postgres, require_database


@click.command()
@click.argument("sqlite")
@click.argument("postgres_url")
def copy(sqlite: str, postgres_url: str) -> None:
    """Copy a SQLite database into PostgreSQL.

    Adds every room and player in the file SQLITE, with their keys and history, to the database at
    POSTGRES_URL. Either all are copied or none. Stop the server that uses the file first.
    """
    if is_postgres(sqlite) or not is_postgres(postgres_url):
        raise click.UsageError("Give the SQLite file first, then a postgresql:// URL.")
    try:
        rooms = asyncio.run(_copy(Path(sqlite), postgres_url))
    except StoreError as error:
        raise click.ClickException(str(error)) from None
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
