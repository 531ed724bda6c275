"""``spider-race backup``."""

from pathlib import Path

import click

from spider_race.store import StoreError, is_postgres
from spider_race.store.transfer import back_up


@click.command()
@click.argument("sqlite")
@click.argument("file", type=click.Path(path_type=Path))
def backup(sqlite: str, file: Path) -> None:
    """Back up a SQLite database, even while it is being served.

    Writes a snapshot of the database SQLITE to the new file FILE. The snapshot is a database
    itself: serve it with --database, or put it back with `spider-race restore`.
    """
    if is_postgres(sqlite):
        raise click.ClickException("This backs up SQLite. For PostgreSQL, use pg_dump.")
    try:
        back_up(Path(sqlite), file)
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Backed up {sqlite} to {file}.")
