"""A bot that knows only the first 150 lines of PROTOCOL.md, on bare websockets and msgpack."""

import asyncio
from contextlib import suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError

RANKS = "A23456789TJQK"


class BareBot:
    def __init__(self, url, room, key):
        self.url, self.socket, self.board, self.race = url, None, None, 0
        self.join = {"protocol": 2, "room": room, "role": "player", "name": "Greedy", "key": key}
        self.finished_at = self.you = self.sent = None

    async def play(self):
        """Host one race, and return this bot's result."""
        while True:
            async with connect(self.url, proxy=None) as self.socket:
                with suppress(ConnectionClosedError):
                    await self.send({"type": "join", "program": True, **self.join})
                    async for frame in self.socket:
                        if ended := await self.hear(msgpack.unpackb(frame)):
                            return next(r for r in ended["results"] if r["id"] == self.you)

    async def send(self, message):
        self.sent = message
        await self.socket.send(msgpack.packb(message))

    async def hear(self, message):
        match message["type"]:
            case "welcome":
                self.you, self.join["token"] = message["you"], message["token"]
                self.race, self.board = message["race"], message["board"]
                self.finished_at = message["room"]["settings"]["target_runs"]
                if message["ended"]:
                    return message["ended"]
                await (self.act() if self.board else self.send({"type": "start"}))
            case "race_started" | "attempt_started":
                self.race, self.board = message["race"], message["board"]
                await (self.act() if self.board else self.send({"type": "begin"}))
            case "ack":
                follow(self.board, message)
                await self.act()
            case "error" if message["code"] == "rate_limited":
                await asyncio.sleep(1)
                await self.send(self.sent)
            case "error" if message["code"] != "not_racing":
                raise RuntimeError(message["message"])
            case "race_ended":
                return message
        return None

    async def act(self):
        board = self.board
        if board["runs"] >= self.finished_at:
            return
        action = max(moves(board["columns"]), key=lambda move: move["count"], default=None)
        if not action and board["stock"] and all(column["up"] for column in board["columns"]):
            action = {"type": "deal"}
        numbered = action and action | {"seq": board["moves"] + 1}
        await self.send((numbered or {"type": "resign"}) | {"race": self.race})


def moves(columns):
    """Yield the moves of a column's whole top run onto a card, or off hidden cards into a space."""
    for source in filter(lambda column: column["up"], columns):
        up, count = source["up"], 1
        while count < len(up) and fits(up[-count], up[-count - 1], in_suit=True):
            count += 1
        if count < len(up) and fits(up[-count], up[-count - 1]):
            continue
        for target in columns:
            uncovers = source["down"] or count < len(up)
            if fits(up[-count], target["up"][-1]) if target["up"] else uncovers:
                yield {
                    "type": "move",
                    "from": source["index"],
                    "count": count,
                    "to": target["index"],
                }


def fits(card, under, in_suit=False):
    return card[0] + under[0] in RANKS and (card[1] == under[1] or not in_suit)


def follow(board, ack):
    columns, source = board["columns"], None
    for step in ack["do"]:
        match step:
            case [source, count, target]:
                columns[target]["up"] += columns[source]["up"][-count:]
                del columns[source]["up"][-count:]
            case [index, down, keep, cards]:
                columns[index] |= {"down": down, "up": columns[index]["up"][:keep] + cards}
            case card:
                columns[source] |= {"down": columns[source]["down"] - 1, "up": [card]}
    board |= {name: ack[name] for name in ("stock", "completed", "can_undo") if name in ack}
    runs = len(board["completed"])
    board |= {"moves": ack["seq"], "runs": runs, "score": 500 - ack["seq"] + 100 * runs}
