"""PostgreSQL URLs as hosts hand them out, which are written for libpq.

asyncpg takes any parameter that it does not know for a setting of the server, which refuses it.
"""

import ssl
from typing import NamedTuple, Self
from urllib.parse import unquote

# These tune how libpq notices a dead server, which the time limit on every call does here, or
# ask for nothing that the connection would lack.
_WITHOUT_EFFECT = {
    "channel_binding",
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
_THE_DEFAULT = {"gssencmode=disable", "gssencmode=prefer", "sslcertmode=allow"}

_NO_BINDING = (
    "This driver cannot do channel_binding=require. To be as sure of the server,"
    " use sslmode=verify-full with sslrootcert."
)


class Target(NamedTuple):
    url: str
    """With only what asyncpg or the server understands."""
    tls: ssl.SSLContext | None
    """In place of what the URL says."""
    connect_timeout: int
    """Seconds to wait at the start, for a database that has to be woken."""
    caveat: str | None

    @classmethod
    def of(cls, url: str) -> Self:
        """Raise `ValueError` for a malformed parameter."""
        place, _, query = url.partition("?")
        pairs = [pair for pair in query.split("&") if pair and pair not in _THE_DEFAULT]
        given = {name: unquote(value) for name, _, value in (p.partition("=") for p in pairs)}
        dropped, tls = _WITHOUT_EFFECT, None
        if given.get("sslrootcert") == "system":  # Which implies sslmode=verify-full.
            dropped, tls = dropped | {"sslrootcert"}, ssl.create_default_context()
            if "sslcert" in given:
                tls.load_cert_chain(given["sslcert"], given.get("sslkey"), given.get("sslpassword"))
        kept = "&".join(pair for pair in pairs if pair.partition("=")[0] not in dropped)
        verified = tls or given.get("sslmode") == "verify-full"
        unmet = given.get("channel_binding") == "require" and not verified
        return cls(
            f"{place}?{kept}" if kept else place,
            tls,
            int(given.get("connect_timeout") or 0),
            _NO_BINDING if unmet else None,
        )
