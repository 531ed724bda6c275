"""A PostgreSQL with TLS, and URLs that demand to be sure of it."""

import asyncio
import shutil
import tempfile
from pathlib import Path

import pytest

from spider_race.store import StoreError, open_store
from tests.store.commands import assert_refused
from tests.support.certificates import self_signed
from tests.support.needs import need_postgres
from tests.support.server.postgres import PASSWORD, Postgres

pytestmark = pytest.mark.slow

BOUND = "sslmode=require&channel_binding=require"


@pytest.fixture(scope="module")
def secured():
    """The URL of a server whose certificate names 127.0.0.1, and that certificate."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        server = Postgres(need_postgres(), folder)
        certificate = self_signed(folder / "data", "IP:127.0.0.1")
        shutil.chown(certificate.with_suffix(".key"), folder.stat().st_uid)
        server.start("ssl=on")
        yield server.new_database(), certificate
        server.stop("immediate")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("trusted_by", ["url", "PGSSLROOTCERT", "SSL_CERT_FILE", "home"])
async def test_channel_binding_is_met_by_a_verified_certificate(
    opened, secured, home, monkeypatch, trusted_by
):
    url, certificate = f"{secured[0]}?{BOUND}", secured[1]
    with pytest.raises(StoreError, match=r"\ACannot trust the certificate.*sslrootcert\.\Z"):
        await opened(url)
    if trusted_by == "url":
        url += f"&sslrootcert={certificate}"
    elif trusted_by == "home":
        (home / ".postgresql").mkdir()
        shutil.copy(certificate, home / ".postgresql/root.crt")
    else:
        monkeypatch.setenv(trusted_by, str(certificate))
    await (await opened(url)).ping()
    with pytest.raises(StoreError, match="Hostname mismatch"):
        await opened(url.replace("127.0.0.1", "localhost"))


async def test_the_systems_authorities_can_be_asked_for(opened, secured, monkeypatch):
    url, certificate = f"{secured[0]}?sslrootcert=system", secured[1]
    with pytest.raises(StoreError, match="Cannot trust"):
        await opened(url)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    await (await opened(url)).ping()


async def test_the_variable_counts_too_and_so_does_a_copy(opened, secured, path, monkeypatch):
    await (await opened(path)).close()
    await (await opened(secured[0])).ping()
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    await assert_refused("Cannot trust", "copy", path, secured[0])


async def test_a_malformed_service_file_is_named_and_not_quoted(home, secured):
    (home / ".pg_service.conf").write_text(f"password={PASSWORD}\n")
    with pytest.raises(StoreError, match=r"\ACannot read the service file \S+\.conf\.\Z"):
        await open_store(f"{secured[0]}?service=any")


@pytest.mark.parametrize(
    ("demand", "told"),
    [
        ("sslmode=prefer", True),
        ("channel_binding=require", False),
        ("channel_binding=require&sslmode=disable", False),
        ("require_auth=scram-sha-256", False),
        ("gssencmode=require", False),
        ("service=lax", True),
        ("service=bound", False),
        ("service=scram", False),
    ],
)
async def test_whoever_answers_is_not_told_the_password(home, demand, told):
    (home / ".pg_service.conf").write_text(
        "[lax]\n[bound]\nchannel_binding=require\n[scram]\nrequire_auth=scram-sha-256\n"
    )
    heard = bytearray()

    async def ask_for_it(reader, writer):
        await reader.read(8)
        writer.write(b"N")  # No TLS.
        await reader.read(1000)
        writer.write(b"R\0\0\0\x08\0\0\0\x03")  # The password, in the clear.
        heard.extend(await reader.read(1000))
        writer.close()

    async with await asyncio.start_server(ask_for_it, "127.0.0.1", 0) as stranger:
        port = stranger.sockets[0].getsockname()[1]
        with pytest.raises(StoreError):
            await open_store(f"postgresql://spider:{PASSWORD}@127.0.0.1:{port}/rooms?{demand}")
    assert (PASSWORD.encode() in heard) == told
