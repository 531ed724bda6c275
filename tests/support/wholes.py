"""Following the server's changes on plain maps, written from PROTOCOL.md alone."""

from copy import deepcopy


class Wholes:
    """Gives an ``ack`` its ``board``, ``progress`` its ``players`` and ``tournament`` its own.

    Any field that it has no use for stays in the message, where the leak test finds it.
    """

    def follow(self, message):
        match message["type"]:
            case "welcome":
                self._lanes, self._event = list(message["progress"]), message["tournament"]
                self._board, self._edition = message["board"], message.pop("edition")
            case "attempt_started":
                self._board = message["board"]
            case "ack":
                message["board"] = self._board = _board_after(self._board, message)
            case "race_started":
                self._board = message["board"]
                self._lanes = [message["opening"] | {"id": id_} for id_ in message["players"]]
            case "progress":
                message["players"] = [self._lane_after(row) for row in message.pop("do")]
                total = sum(lane["moves"] + lane["down"] for lane in self._lanes) % 128
                assert message.pop("sum", total) == total
            case "tournament":
                assert message.pop("since") == self._edition
                self._edition = message.pop("edition")
                message["tournament"] = self._event = _patched(self._event, message.pop("patch"))
        return message

    def _lane_after(self, row):
        lane, *rest = [row] if isinstance(row, int) else row
        if lane == len(self._lanes):
            self._lanes.append(None)
        old = self._lanes[lane]
        if rest and not isinstance(rest[0], int):
            self._lanes[lane] = _patched(old, *rest)
            return self._lanes[lane]
        new = old | {"moves": old["moves"] + 1, "score": old["score"] - 1}
        if rest:
            ms, down, steps, runs = [*rest, old["down"] - 1, -1, old["runs"]][:4]
            new |= {"down": down, "runs": runs, "rank": old["rank"] + ms + steps * 2**36}
            new["best"] = {"runs": runs, "down": down, "ms": old["best"]["ms"] + ms}
            new["score"] += 100 * (runs - old["runs"])
            new["splits"] = old["splits"] + [new["best"]["ms"]] * (runs - len(old["splits"]))
        self._lanes[lane] = new
        return new


def _board_after(old, ack):
    board = deepcopy(old) | {name: ack[name] for name in old if name in ack}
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
    runs = len(board["completed"])
    return board | {"moves": ack["seq"], "runs": runs, "score": 500 - ack["seq"] + 100 * runs}


def _patched(value, patch):
    if not isinstance(patch, dict):
        return patch[0] if isinstance(patch, list) else patch
    value = deepcopy(value)
    if isinstance(value, dict):
        return value | {name: _patched(value.get(name), patch[name]) for name in patch}
    value = [None if at is None else value[at] for at in patch.pop("order", range(len(value)))]
    for index in sorted(map(int, patch)):
        value += [None] * (index == len(value))
        value[index] = _patched(value[index], patch[str(index)])
    return value
