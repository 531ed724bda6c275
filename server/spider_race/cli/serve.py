"""``spider-race serve``."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any, TypeVar

import click
from platformdirs import user_data_path
from tzlocal import get_localzone_name

from spider_race import logs, server
from spider_race.cli import reporting
from spider_race.days import zones
from spider_race.runtime import Policy
from spider_race.store import StoreError, describe
from spider_race.web import Access

F = TypeVar("F", bound=Callable[..., Any])
Settings = TypeVar("Settings", Policy, Access)

_DEFAULTS = asdict(Policy()) | asdict(Access())
_COUNT, _DAYS = click.IntRange(min=0), click.FloatRange(0, 36_500)
_ORIGIN = re.compile(r"https?://[\w.:\[\]-]+/?", re.IGNORECASE)
# It becomes a link in every page, where another scheme, such as javascript:, could run code.
_CONTACT = re.compile(r"(https?://[\w\[]|mailto:[\w.+-]+@)[^\s<>\"]{1,300}")
_OPERATOR_KEY = re.compile(r"[!-~]{16,512}")


def _option(flag: str, about: str, **more: Any) -> Callable[[F], F]:
    """Declare a flag that may also be given as ``SPIDER_RACE_*``.

    It sets the field of its name in `Policy`, `Access` or `server.Config`.
    """
    name = flag.removeprefix("--").replace("-", "_")
    if isinstance(default := _DEFAULTS.get(name), int | float):
        more["default"] = default
    envvar = f"SPIDER_RACE_{name.upper()}"
    return click.option(
        flag, help=about, envvar=envvar, show_envvar=True, show_default=True, **more
    )


def _network(value: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(value, strict=False)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _origin(value: str) -> str:
    if not _ORIGIN.fullmatch(value):
        raise click.BadParameter("Give an origin such as http://192.168.1.5:8080.")
    return value.lower().rstrip("/")


def _invite(value: str) -> str:
    return "" if value in ("none", "") else _origin(value)


def _contact(value: str) -> str | None:
    if value and not (_CONTACT.fullmatch(value) and value.isprintable()):
        raise click.BadParameter("Give a link that starts with https://, http:// or mailto:.")
    return value or None


def _key(value: str) -> str:
    if not _OPERATOR_KEY.fullmatch(value):
        raise click.BadParameter(
            "Give 16 to 512 ASCII characters without spaces, as from: openssl rand -hex 24"
        )
    return value


def _days(context: click.Context, option: click.Parameter, value: float) -> float:
    if math.isnan(value):  # NaN passes click's check of the range.
        raise click.BadParameter("Give a number of days.")
    return value


def _zone(context: click.Context, option: click.Parameter, value: str | None) -> str:
    if value and value not in zones():
        raise click.BadParameter("Give an IANA time zone, such as Europe/Paris.")
    with suppress(LookupError):  # The machine's settings contradict each other.
        value = value or get_localzone_name()
    return value if value and value in zones() else "UTC"


@click.command()
@_option("--host", "Address to listen on; 0.0.0.0 lets your network in.", default="127.0.0.1")
@_option("--port", "Port; 0 picks a free one.", default=8080, type=click.IntRange(0, 65535))
@_option(
    "--invite-origin",
    "Where invite links point when a page is opened as localhost; none leaves them alone. By"
    " default, this machine's address on its network.",
    type=_invite,
    metavar="TEXT",
)
@_option(
    "--database", "A SQLite path or a postgresql:// URL. By default, a file in your data folder."
)
@_option(
    "--advertise",
    "With PostgreSQL, the HOST:PORT at which other nodes reach this one. By default, this"
    " machine's address towards the database and a free port.",
    metavar="HOST:PORT",
)
@_option("--message-rate", "Messages a second from one socket; 0 for no limit.", type=_COUNT)
@_option("--per-address", "Sockets, and live rooms, of one address; 0 for no limit.", type=_COUNT)
@_option("--max-sockets", "Sockets in all.", type=click.IntRange(min=1))
@_option("--max-rooms", "Rooms in memory.", type=click.IntRange(min=1))
@_option("--max-bots", "Bots that the server plays at once.", type=_COUNT)
@_option(
    "--keep-unraced",
    "Days to keep an unused room that was neither prepared nor raced in; 0 for ever.",
    type=_DAYS,
    callback=_days,
)
@_option(
    "--keep-raced",
    "Days to keep any other unused room; 0 for ever.",
    type=_DAYS,
    callback=_days,
)
@_option(
    "--zone",
    "The time zone in which today's deal turns. By default, this machine's.",
    metavar="NAME",
    callback=_zone,
)
@_option("--no-today", "Do without today's deal.", is_flag=True)
@_option(
    "--trusted-proxy",
    "Address or network whose forwarded headers are believed.",
    multiple=True,
    type=_network,
    metavar="TEXT",
)
@_option(
    "--allow-origin",
    "Another site whose pages may use the server, as https://host.",
    multiple=True,
    type=_origin,
    metavar="TEXT",
)
@_option(
    "--operator-key",
    "A secret that lets `spider-race rooms` in. Without one, there is no operator's access.",
    metavar="KEY",
    type=_key,
)
@_option(
    "--contact",
    "A link to you, for every page's footer: https://... or mailto:...",
    metavar="LINK",
    type=_contact,
)
@_option(
    "--log-level",
    "Least level that is logged.",
    default="info",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
)
@reporting(server.CannotServe, StoreError)
def serve(log_level: str, no_today: bool, **flags: Any) -> None:
    """Run the race server."""
    logs.configure(log_level)
    flags.update(today=not no_today, database=flags["database"] or _default_database())
    policy, access = _take(Policy, flags), _take(Access, flags)
    config = server.Config(policy=policy, access=access, **flags)
    server.run(config, lambda started: click.echo(_greeting(started, config)))


def _take(kind: type[Settings], flags: dict[str, Any]) -> Settings:
    return kind(**{f.name: flags.pop(f.name) for f in fields(kind) if f.name in flags})


def _default_database() -> str:
    folder = user_data_path("spider-race", appauthor=False)
    with suppress(OSError):  # Opening the file then says what is wrong.
        folder.mkdir(parents=True, exist_ok=True)
    return str(folder / "spider-race.db")


def _greeting(started: server.Started, config: server.Config) -> str:
    address = started.address
    if config.invite_origin:
        friends = f"Friends can open {address.friends}"
    elif address.friends:
        friends = f"Friends on your network can open {address.friends}"
    elif address.loopback:
        friends = "Only this machine can reach it. For friends: make party, or --host 0.0.0.0"
    else:
        friends = "To invite friends, open it by this machine's address on your network."
    kept = f"Rooms are kept in {describe(config.database)}"
    sockets = f"It takes up to {started.sockets:,} sockets"
    if started.sockets < config.access.max_sockets:
        sockets += f", as the open-file limit is {started.files:,}. For more, raise ulimit -Hn"
    return f"Spider Race is running at {address.local}\n{friends}\n{kept}\n{sockets}"
