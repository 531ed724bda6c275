"""The system's Firefox, driven over WebDriver BiDi. Playwright drives only a build of its own."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import connect

from tests.support.needs import need
from tests.support.waiting import eventually


class Firefox:
    """One tab, in which things are found as a screen reader would find them."""

    def __init__(self, socket):
        self.errors = []
        """Uncaught errors."""
        self._socket, self._tab = socket, None

    async def open(self, url):
        await self._call("session.new", capabilities={})
        await self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = (await self._call("browsingContext.create", type="tab"))["context"]
        await self._in_tab("browsingContext.setViewport", viewport={"width": 1280, "height": 800})
        await self._in_tab("browsingContext.navigate", url=url, wait="complete")

    async def shows(self, role, name):
        """Return the last thing in the page with that role and exactly that name, if any."""
        return await self._locate("accessibility", {"role": role, "name": name})

    async def find(self, role, name):
        return await self._wait(lambda: self.shows(role, name), f"{role} named {name}")

    async def select(self, css):
        return await self._wait(lambda: self._locate("css", css), css)

    async def click(self, role, name):
        node = await self.find(role, name)
        await self._on(node, "(node) => node.scrollIntoView({ block: 'center' })")
        await self._act(
            "pointer",
            {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": node}},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        )

    async def press(self, key):
        await self._act("key", {"type": "keyDown", "value": key}, {"type": "keyUp", "value": key})

    async def _locate(self, kind, value):
        locator = {"type": kind, "value": value}
        nodes = (await self._in_tab("browsingContext.locateNodes", locator=locator))["nodes"]
        return nodes and {"sharedId": nodes[-1]["sharedId"]}

    async def _wait(self, look, wanted):
        try:
            return await eventually(look)
        except TimeoutError:
            raise AssertionError(f"The page has no {wanted}. Its errors: {self.errors}") from None

    async def _on(self, node, function):
        where = {"target": {"context": self._tab}, "arguments": [node], "awaitPromise": False}
        await self._call("script.callFunction", functionDeclaration=function, **where)

    async def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        await self._in_tab("input.performActions", actions=[source])

    async def _in_tab(self, method, **params):
        return await self._call(method, context=self._tab, **params)

    async def _call(self, method, **params):
        await self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(await self._socket.recv()))["type"] == "event":
            if message["params"]["type"] == "javascript":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@asynccontextmanager
async def firefox(profile):
    program = need("firefox-esr", "firefox")
    with socket.socket() as nowhere:
        nowhere.bind(("127.0.0.1", 0))
        (profile / "user.js").write_text(_preferences(nowhere.getsockname()[1]))
        flags = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
        process = await asyncio.create_subprocess_exec(program, *flags, env={"HOME": str(profile)})

        def address():
            with suppress(FileNotFoundError, ValueError):
                return json.loads((profile / "WebDriverBiDiServer.json").read_text())

        try:
            url = "ws://{ws_host}:{ws_port}/session".format(**await eventually(address))
            async with connect(url, proxy=None, max_size=None, ping_interval=None) as remote:
                yield Firefox(remote)
        finally:
            process.terminate()
            await process.wait()


def _preferences(dead_port):
    """All but loopback goes to a proxy that is not listening, so Firefox reaches no other host."""
    preferences = {
        "network.proxy.type": 1,
        "network.proxy.socks": "127.0.0.1",
        "network.proxy.socks_port": dead_port,
        "network.proxy.socks5_remote_dns": True,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.forceResolve": "127.0.0.1",
        "network.dns.native_https_query": False,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        # So that a click never lands on something that is still sliding into place.
        "ui.prefersReducedMotion": 1,
    }
    return "".join(f'user_pref("{name}", {json.dumps(to)});\n' for name, to in preferences.items())
