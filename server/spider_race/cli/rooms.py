"""``spider-race rooms``."""

import functools
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

import click

from spider_protocol.client.address import is_loopback, origin_of
from spider_protocol.client.http import ask
from spider_protocol.errors import Refused
from spider_race.text import room_code


@dataclass(frozen=True)
class _Server:
    url: str
    key: str = field(repr=False)
    allow_http: bool

    def ask(self, method: str, path: str, body: object = None) -> Any:
        try:
            url = origin_of(self.url) + path
            if url.startswith("http:") and not (self.allow_http or is_loopback(url)):
                raise click.ClickException(
                    "Over http:// anyone on the way could read the operator's key. Use https://,"
                    " or --allow-http on a network that you trust."
                )
            return ask(method, url, object, body, self.key)
        except Refused as refused:
            raise click.ClickException(refused.message) from None
        except (OSError, ValueError) as error:
            raise click.ClickException(f"No Spider Race server at {self.url}: {error}") from None


@click.group()
def rooms() -> None:
    """Look after a running server's rooms, with its operator's key."""


def _command(name: str) -> Callable[[Callable[..., tuple[object, str]]], click.Command]:
    """Declare a command that is given the server, and returns its outcome as data and as text."""

    def declare(action: Callable[..., tuple[object, str]]) -> click.Command:
        @rooms.command(name)
        @click.option(
            "--server",
            default="http://127.0.0.1:8080",
            envvar="SPIDER_RACE_SERVER",
            show_default=True,
            show_envvar=True,
            metavar="URL",
            help="The server, or any node of a cluster.",
        )
        @click.option(
            "--operator-key",
            required=True,
            envvar="SPIDER_RACE_OPERATOR_KEY",
            show_envvar=True,
            metavar="KEY",
            help="The key that the server was started with.",
        )
        @click.option("--allow-http", is_flag=True, help="Send the key unencrypted, to any host.")
        @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
        @functools.wraps(action)
        def command(
            server: str, operator_key: str, allow_http: bool, as_json: bool, **arguments: Any
        ) -> None:
            data, text = action(_Server(server, operator_key, allow_http), **arguments)
            click.echo(json.dumps(data) if as_json else text)

        return command

    return declare


def _code(value: str) -> str:
    if code := room_code(value):
        return code
    raise click.BadParameter("Give a room's code, such as KQ7MXT.")


_room = click.argument("room", type=_code)


@_command("list")
def list_rooms(server: _Server) -> tuple[object, str]:
    """List every room, the most recently used first."""
    found, after = [], ""
    while after is not None:
        page = server.ask("GET", f"/api/operator/rooms?after={after}")
        found += page["rooms"]
        after = page["next"]
    found.sort(key=lambda room: room["used_at"], reverse=True)
    heading = ("ROOM", "USED (UTC)", "FORMAT", "PHASE", "RACES", "PLAYERS", "TITLE")
    shown = ("format", "phase", "race", "players", "title")
    rows = [(room["room"], _time(room["used_at"]), *map(room.get, shown)) for room in found]
    return {"rooms": found}, _table([heading, *rows])


@_command("show")
@_room
def show(server: _Server, room: str) -> tuple[object, str]:
    """Show a room's title, its players and its latest chat."""
    told = server.ask("GET", f"/api/operator/rooms/{room}")
    outline = [(name, told[name]) for name in ("room", "title", "format", "phase", "race")]
    seats = [(seat["id"], seat["name"], "host" if seat["host"] else "") for seat in told["seats"]]
    chat = [(_time(line["at"]), line["name"], line["text"]) for line in told["chat"]]
    return told, f"{_table(outline)}\n\nPlayers\n{_table(seats)}\n\nChat\n{_table(chat)}"


@_command("delete")
@_room
def delete(server: _Server, room: str) -> tuple[object, str]:
    """Delete a room for good, with its chat, results and records."""
    server.ask("DELETE", f"/api/rooms/{room}")
    return {"room": room, "deleted": True}, f"Deleted {room}."


@_command("redact")
@_room
@click.option("--name", metavar="NAME|ID", help="Replace every name that this person has had.")
@click.option("--title", is_flag=True, help="Remove every title that the room has had.")
@click.option("--chat", metavar="TEXT", help="Remove every line of chat that contains this.")
def redact(
    server: _Server, room: str, name: str | None, title: bool, chat: str | None
) -> tuple[object, str]:
    """Take a name, the title or lines of chat out of a room and its records, for good."""
    if sum(map(bool, (name, title, chat))) != 1:
        raise click.UsageError("Give one of --name, --title and --chat.")
    path = f"/api/operator/rooms/{room}/redact"
    if name:
        told = server.ask("POST", path, {"type": "name", "who": name})
        return told, f"Renamed to {', '.join(told['names'])} in {room}."
    if chat:
        told = server.ask("POST", path, {"type": "chat", "text": chat})
        lines = "1 line" if told["lines"] == 1 else f"{told['lines']} lines"
        return told, f"Removed {lines} of chat from {room}."
    return server.ask("POST", path, {"type": "title"}), f"Removed the title of {room}."


@_command("today")
@click.argument("name")
@click.option("--day", metavar="2027-01-05", help="An earlier day.")
def today(server: _Server, name: str, day: str | None) -> tuple[object, str]:
    """Find the rooms of those who played today's deal under a name that contains this."""
    query = urlencode({"name": name} | ({"day": day} if day else {}))
    told = server.ask("GET", f"/api/operator/today?{query}")
    heading = ("ROOM", "SUITS", "NAME", "STATE", "MS", "UNPLACED")
    return told, _table([heading, *([v or "" for v in heat.values()] for heat in told["heats"])])


@_command("unlist")
@_room
def unlist(server: _Server, room: str) -> tuple[object, str]:
    """Take a room's result off the list of today's deal, or an earlier day's, for good."""
    server.ask("POST", f"/api/operator/rooms/{room}/unlist")
    return {"room": room, "unlisted": True}, f"Took the result of {room} off the list."


def _time(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms / 1000, UTC):%Y-%m-%d %H:%M}"


def _table(rows: Iterable[Sequence[object]]) -> str:
    # Strangers wrote this text, and a terminal obeys the control characters that it is sent.
    cells = [["".join(c if c.isprintable() else "?" for c in str(v)) for v in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells) or "(none)"
