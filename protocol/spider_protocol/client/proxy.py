"""Which proxy reaches a server. Sockets and HTTP requests ask here, so both go the same way."""

import socket
from contextlib import suppress
from functools import partial
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import (
    HTTPHandler,
    HTTPSHandler,
    OpenerDirector,
    ProxyHandler,
    Request,
    build_opener,
    getproxies,
    proxy_bypass,
)

from python_socks import ProxyError, ProxyType
from python_socks.sync import Proxy

from spider_protocol.client.address import is_loopback

# Each with its version, and whether the proxy is the one to look the server's name up.
_SOCKS = {
    "socks4": (ProxyType.SOCKS4, False),
    "socks4a": (ProxyType.SOCKS4, True),
    "socks5": (ProxyType.SOCKS5, False),
    "socks5h": (ProxyType.SOCKS5, True),
}


def proxy_for(url: str) -> str | None:
    """Return the proxy that the environment names for a URL. Raises `OSError` for a bad one."""
    parts = urlsplit(url)
    if is_loopback(url) or proxy_bypass(parts.netloc):
        return None
    # Left to itself, websockets would send ws:// through the proxy for https://.
    proxies = getproxies()
    for name in (parts.scheme, parts.scheme.replace("ws", "http"), "socks"):
        if name in proxies:
            return _checked(name, proxies[name])
    return None


def opener_for(url: str) -> OpenerDirector:
    proxy = proxy_for(url)
    if proxy and proxy.startswith("socks"):
        return build_opener(ProxyHandler({}), _SocksHandler(proxy))
    return build_opener(ProxyHandler({urlsplit(url).scheme: proxy} if proxy else {}))


def _checked(name: str, proxy: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
        # macOS reports a SOCKS proxy as http://, and Linux desktops write socks://.
        if parts.scheme == "socks" or (name, parts.scheme) == ("socks", "http"):
            parts = parts._replace(scheme="socks5h")
        known = parts.scheme in ("http", "https", *_SOCKS)
        login_is_whole = (parts.username is None) == (parts.password is None)
        if known and login_is_whole and parts.hostname and parts.port != 0:
            port = ":1080" if parts.scheme in _SOCKS and parts.port is None else ""
            return f"{parts.scheme}://{parts.netloc}{port}"
    # The value is left out, since it may hold a password.
    raise OSError(f"{name}_proxy should look like http://HOST:PORT or socks5h://HOST:PORT.")


class _SocksHandler(HTTPHandler, HTTPSHandler):
    """urllib speaks only to HTTP proxies."""

    def __init__(self, proxy: str) -> None:
        super().__init__()
        self._proxy = urlsplit(proxy)

    def http_open(self, req: Request) -> HTTPResponse:
        return self.do_open(partial(self._connection, HTTPConnection), req)

    def https_open(self, req: Request) -> HTTPResponse:
        return self.do_open(partial(self._connection, HTTPSConnection), req)

    def _connection(self, kind: type[HTTPConnection], host: str, **options: Any) -> HTTPConnection:
        connection = kind(host, **options)
        connection._create_connection = self._connect  # type: ignore[attr-defined]
        return connection

    def _connect(self, server: tuple[str, int], timeout: float, source: None) -> socket.socket:
        url = self._proxy
        version, remote_names = _SOCKS[url.scheme]
        user, password = (part and unquote(part) for part in (url.username, url.password))
        proxy = Proxy(version, url.hostname or "", url.port or 0, user, password, remote_names)
        try:
            return proxy.connect(*server, timeout=timeout)
        except ProxyError as error:
            raise ConnectionError(f"The SOCKS proxy failed: {error}") from error
