"""Getting a record's bytes from a file, standard input or a server."""

import re
import time
from collections.abc import Iterator
from http import HTTPStatus
from urllib.parse import urlsplit

import click

from spider_protocol.client.http import answer_to
from spider_race.races.verify.fault import Fault

MAX_BYTES = 64 * 2**20
"""Twice the record of a full room in which everyone makes every action allowed."""
DOWNLOAD_SECONDS = 60

_RACE_PATH = re.compile(r"(?P<base>.*?)/(?:r|api/rooms)/(?P<race>[^/]+/races/[0-9]+)/?")


def load(source: str) -> bytes:
    """Return the bytes at a path, at a replay's or a record's URL, or on standard input (``-``)."""
    is_link = source.strip().lower().startswith(("http://", "https://"))
    data = _download(source.strip()) if is_link else _read(source)
    if len(data) > MAX_BYTES:
        raise Fault(
            f"The file is over {MAX_BYTES >> 20} MiB, which is too large for a race record."
        )
    return data


def _read(source: str) -> bytes:
    try:
        with click.open_file(source, "rb") as file:
            return bytes(file.read(MAX_BYTES + 1))
    except OSError as error:
        if _RACE_PATH.match(source):
            raise Fault("A replay's link must begin with http:// or https://.") from None
        raise Fault(f"Cannot read {source}: {error.strerror}.") from None


def _download(link: str) -> bytes:
    try:
        # The fragment and the query are dropped: a pasted link may hold a key.
        url = urlsplit(link)._replace(query="", fragment="")
        if replay := _RACE_PATH.fullmatch(url.path):
            url = url._replace(path=f"{replay['base']}/api/rooms/{replay['race']}")
        with answer_to("GET", url.geturl()) as answer:
            if answer.status_code == HTTPStatus.NOT_FOUND:
                raise Fault("The server has no such race, or the race has not ended yet.")
            if not answer.is_success:
                raise Fault(f"The server answered with HTTP status {answer.status_code}.")
            if answer.headers.get("Content-Type", "").startswith("text/html"):
                raise Fault("That link is a page but not a replay, which ends in /races/NUMBER.")
            return _read_in_time(answer.iter_bytes())
    except (OSError, ValueError) as error:
        raise Fault(f"Cannot download the record: {str(error).strip()[:200]}.") from None


def _read_in_time(chunks: Iterator[bytes]) -> bytes:
    # The socket's timeout is for each read, so a server that trickles would never trip it.
    deadline = time.monotonic() + DOWNLOAD_SECONDS
    body = bytearray()
    while len(body) <= MAX_BYTES and (chunk := next(chunks, None)):
        body += chunk
        if time.monotonic() > deadline:
            raise TimeoutError("timed out")
    return bytes(body)
