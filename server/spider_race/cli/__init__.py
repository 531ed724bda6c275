"""The ``spider-race`` command."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import click

_MODULE_OF = {
    **{command: command for command in ("serve", "verify", "bot", "rooms")},
    **dict.fromkeys(("backup", "restore", "copy"), "database"),
}


class _LazyGroup(click.Group):
    """Imports only the command that is run, so that ``verify`` loads no server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULE_OF.get(cmd_name)
        return getattr(import_module(f"{__name__}.{module}"), cmd_name) if module else None


@contextmanager
def reporting(*errors: type[Exception]) -> Iterator[None]:
    """End a command with status 1 and the message of any of these, which is one plain line."""
    try:
        yield
    except errors as error:
        raise click.ClickException(str(error)) from None


@click.group(cls=_LazyGroup)
@click.version_option(package_name="spider-race")
def main() -> None:
    """Race friends at Spider Solitaire, everyone on the same deal."""
