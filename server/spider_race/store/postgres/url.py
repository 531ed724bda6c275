"""PostgreSQL URLs as hosts hand them out, which are written for libpq.

asyncpg takes any parameter that it does not know for a setting of the server, which refuses it.
"""

import configparser
import os
import ssl
from pathlib import Path
from typing import Literal, NamedTuple, Self
from urllib.parse import unquote

from spider_race.store.base import StoreError

# These tune how libpq notices a dead server, which the time limit on every call does here, or
# ask for nothing that the connection would lack.
_WITHOUT_EFFECT = {
    "connect_timeout",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
    "tcp_user_timeout",
}

# What libpq can demand of a server and asyncpg cannot, with the values that demand nothing.
_CANNOT_DEMAND = {
    "gssencmode": ("disable", "prefer"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
}


class Target(NamedTuple):
    url: str
    """With only what asyncpg or the server understands."""
    tls: ssl.SSLContext | Literal["verify-full"] | None
    """In place of the URL's ``sslmode``."""
    connect_timeout: int
    """Seconds to wait at the start, for a database that has to be woken."""

    @classmethod
    def of(cls, url: str) -> Self:
        """Raise `ValueError` for a malformed parameter, and `StoreError` for an unmet demand."""
        place, _, query = url.partition("?")
        pairs = [pair for pair in query.split("&") if pair]
        given = {name: unquote(value) for name, _, value in (p.partition("=") for p in pairs)}
        if service := given.get("service"):
            given = _service(service) | given

        def option(name: str) -> str | None:
            return given.get(name) or os.environ.get(f"PG{name.replace('_', '').upper()}") or None

        for name, harmless in _CANNOT_DEMAND.items():
            if option(name) not in (None, *harmless):
                raise StoreError(f"The driver cannot do {name}. Use sslmode=verify-full instead.")
        # asyncpg has no channel binding either. A verified certificate also shuts out an impostor.
        verify = option("channel_binding") not in (None, "disable", "prefer")
        roots = option("sslrootcert")
        # Not Path.expanduser(), which raises for a user with no home, as in a container.
        usual = Path(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111
        tls: ssl.SSLContext | Literal["verify-full"] | None = "verify-full" if verify else None
        if roots == "system" or (verify and not roots and not usual.exists()):
            tls = ssl.create_default_context()
            if certificate := option("sslcert"):
                tls.load_cert_chain(certificate, option("sslkey"), given.get("sslpassword"))
        dropped = {"channel_binding", *_WITHOUT_EFFECT, *_CANNOT_DEMAND}
        kept = "&".join(pair for pair in pairs if pair.partition("=")[0] not in dropped)
        patience = int(given.get("connect_timeout") or 0)
        return cls(f"{place}?{kept}" if kept else place, tls, patience)


def _service(name: str) -> dict[str, str]:
    """Return a service's options. asyncpg reads them too, and skips those that it does not know."""
    file = os.environ.get("PGSERVICEFILE") or os.path.expanduser("~/.pg_service.conf")  # noqa: PTH111
    services = configparser.ConfigParser()
    try:
        services.read(file)
        return dict(services[name]) if name in services else {}
    except configparser.Error:  # Its message quotes the line, which may have a password.
        raise StoreError(f"Cannot read the service file {file}.") from None
