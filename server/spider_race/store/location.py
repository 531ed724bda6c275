"""What a ``--database`` value points at."""

from pathlib import Path


def is_postgres(database: str) -> bool:
    return database.startswith(("postgresql://", "postgres://"))


def describe(database: str) -> str:
    """Name a database for a log or a message. A URL loses its user, password and query."""
    scheme, separator, rest = database.partition("://")
    if not separator:
        return str(Path(database).expanduser().absolute())
    # Not urlsplit(): it takes an unescaped "/" or "?" in a password for the end of the host.
    before, _, place = rest.rpartition("@")
    if "?" in before:  # That "@" may be inside "?password=", so nothing can be told from a secret.
        place = "..."
    return f"{scheme}://{place.partition('?')[0]}"
