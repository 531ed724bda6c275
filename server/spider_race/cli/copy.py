"""``spider-race copy``."""

import asyncio
from pathlib import Path

import click

from spider_race.store import StoreError, describe, is_postgres
from spider_race.store.transfer import copy_to_postgres


@click.command()
@click.argument("sqlite")
@click.argument("postgres_url")
def copy(sqlite: str, postgres_url: str) -> None:
    """Copy a SQLite database into PostgreSQL.

    Adds every room in the file SQLITE, with its seats, keys and races, to the database at
    POSTGRES_URL. Either all are copied or none. Stop the server that uses the file first.
    """
    if is_postgres(sqlite) or not is_postgres(postgres_url):
        raise click.UsageError("Give the SQLite file first, then a postgresql:// URL.")
    try:
        rooms = asyncio.run(copy_to_postgres(Path(sqlite), postgres_url))
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Copied {rooms} room{'' if rooms == 1 else 's'} to {describe(postgres_url)}.")
