"""Those who call a server over HTTP: its operator, and a player's browser."""

import json
from http.cookies import SimpleCookie

from tests.support.server import run_command

KEY = "the-operators-own-key"
ME = "/api/players/me"


async def rooms(server, *arguments, key=KEY):
    env = {"SPIDER_RACE_OPERATOR_KEY": key}
    return await run_command("rooms", *arguments, "--server", server.url, env=env)


class Device:
    """Keeps the cookie and names its page's origin, as a browser does."""

    def __init__(self, server):
        self.server, self.cookie = server, None

    async def ask(self, method, path, body=None, **headers):
        sent = {} if method == "GET" else {"Origin": self.server.url}
        if self.cookie and self.cookie.value:
            sent["Cookie"] = f"{self.cookie.key}={self.cookie.value}"
        sent |= {name.replace("_", "-"): value for name, value in headers.items()}
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        answer = await self.server.ask(method, path, data, sent)
        if kept := answer.headers.get("Set-Cookie"):
            [self.cookie] = SimpleCookie(kept).values()
        return answer

    async def become(self, name):
        return (await self.ask("POST", "/api/players", {"name": name})).json()["player_key"]

    async def name(self):
        return (await self.ask("GET", ME)).json().get("name")

    async def link(self):
        return (await self.ask("POST", f"{ME}/key")).json()["player_key"]

    async def open(self, link, **how):
        return await self.ask("POST", f"{ME}/devices", how, Authorization=f"Bearer {link}")

    async def devices(self):
        return (await self.ask("GET", f"{ME}/devices")).json()["devices"]
