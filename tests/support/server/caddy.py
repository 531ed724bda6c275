"""Caddy, with the Caddyfile that we ship, kept to loopback."""

import asyncio
from contextlib import asynccontextmanager, suppress

from tests.support.needs import ROOT, need
from tests.support.server import Server
from tests.support.waiting import eventually


@asynccontextmanager
async def caddy_before(nodes, folder, more="", path=""):
    """Yield a `Server` that stands for Caddy in front of these nodes, with ``more`` sites."""
    program = need("caddy")
    front = Server(folder)
    front.nodes = nodes
    config = folder / "Caddyfile"
    options = "admin off\nauto_https off\ndefault_bind 127.0.0.1"
    shipped = (ROOT / "deploy/Caddyfile").read_text("utf-8")
    config.write_text(shipped.replace("\n{\n", f"\n{{\n{options}\n", 1) + more)
    assert options in config.read_text()
    upstreams = " ".join(f"127.0.0.1:{node.port}" for node in front.nodes)
    env = {"HOME": str(folder), "SITE": f":{front.port}{path}", "NODES": upstreams}
    with (folder / "server.log").open("ab") as log:
        command = [program, "run", "--config", config]
        process = await asyncio.create_subprocess_exec(*command, env=env, stderr=log)

    async def is_up():
        with suppress(ConnectionError):
            return (await front.get(path or "/healthz")).status == (500 if path else 200)

    try:
        await eventually(is_up)
        yield front
    finally:
        process.kill()
        await process.wait()
