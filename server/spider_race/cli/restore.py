"""``spider-race restore``."""

from pathlib import Path

import click

from spider_race.store import StoreError, is_postgres
from spider_race.store.transfer import restore_from


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("sqlite")
def restore(file: Path, sqlite: str) -> None:
    """Restore a SQLite database from a backup.

    Puts a copy of the backup FILE in the place of the database SQLITE, which is kept in a new
    folder beside it. Stop the server first.
    """
    if is_postgres(sqlite):
        raise click.ClickException("This restores SQLite. For PostgreSQL, use pg_restore.")
    try:
        kept = restore_from(file, Path(sqlite))
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Restored {file} to {sqlite}." + (f" What was there is in {kept}." if kept else ""))
