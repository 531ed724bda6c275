"""All that a server tells of a room, less what depends on the moment of asking."""

from tests.support.wire import Wire

_PASSING = {"now", "connected", "deputy", "watching", "starts_at", "ends_at"}


async def snapshot(server, code, token):
    """Return the welcome for a seat, the standings, and the record of each ended race."""
    wire = await Wire.open(server)
    welcome = await wire.join(code, token=token)
    await wire.socket.close()
    routes = [f"/api/rooms/{code}/races/{number + 1}" for number in range(welcome["race"])]
    records = [await server.get(route) for route in routes]
    return {
        "welcome": _lasting(welcome),
        "standings": (await server.get(f"/api/rooms/{code}/standings.json")).json(),
        "records": [record.json() for record in records if record.status == 200],
    }


def without_additions(now, then):
    """Drop the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def _lasting(value):
    if isinstance(value, dict):
        return {key: _lasting(item) for key, item in value.items() if key not in _PASSING}
    return [_lasting(item) for item in value] if isinstance(value, list) else value
