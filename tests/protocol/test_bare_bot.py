"""The start of PROTOCOL.md is enough to write a player."""

import ast
import json
import re

import msgpack
import pytest

from spider_protocol import decode_notice
from spider_protocol.codec import decode_request
from tests.protocol.bare_bot import BareBot
from tests.support.markdown import blocks, read, section

DOCUMENT = read("protocol/PROTOCOL.md")
START = "\n".join(DOCUMENT.splitlines()[:150])


def test_the_bot_uses_no_name_that_the_first_150_lines_lack():
    assert section(DOCUMENT, "Writing a player") in START
    tree = ast.parse(read("tests/protocol/bare_bot.py"))
    texts = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    names = {text for text in texts if isinstance(text, str) and " " not in text}
    assert names - set(re.findall(r"\w+", START)) == set()


def test_the_examples_are_real_messages():
    lines = "".join(blocks(START, "json")).splitlines()
    *sent, ack = [msgpack.packb(json.loads(line)) for line in lines if line.startswith('{"type"')]
    assert len([decode_request(frame) for frame in sent]) == 4
    assert decode_notice(ack).seq == 1


class Unlucky(BareBot):
    """Loses its connection after every twentieth action."""

    async def send(self, message):
        await super().send(message)
        if message.get("seq", 1) % 20 == 0 and message != getattr(self, "cut_at", None):
            self.cut_at = message
            self.socket.transport.abort()


@pytest.mark.parametrize(("kind", "clock"), [(BareBot, "own"), (Unlucky, "shared")])
async def test_it_plays_a_race_to_the_finish(server, connect, kind, clock):
    room = await server.create_room(seed="bot 1", clock=clock, window=1)
    bot = kind(f"ws://127.0.0.1:{server.port}/ws", room.code, room.host_key)
    result = await bot.play()
    assert (result["state"], result["runs"]) == ("finished", 8)
    welcome = await (await connect(server)).join(room.code, token=bot.join["token"])
    assert bot.board == welcome["board"]
