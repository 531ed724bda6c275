"""The ``spider-race`` command."""

from importlib import import_module

import click

_COMMANDS = ("serve", "verify", "bot", "rooms", "backup", "restore", "copy")


class _LazyGroup(click.Group):
    """Imports only the command that is run, so that ``verify`` loads no server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_LazyGroup)
@click.version_option(package_name="spider-race")
def main() -> None:
    """Race friends at Spider Solitaire, everyone on the same deal."""
