"""What each role was told in a scene, less random ids, clock readings and the commitment."""

import json
from collections import defaultdict

CLOCKS = {
    "now",
    "at",
    "ms",
    "starts_at",
    "ends_at",
    "idle_at",
    "splits",
    "rank",
    "start",
    "done_ms",
    "created_at",
}
# How these are grouped into messages, and how often they are repeated, depends on the clock.
COALESCED = {"progress", "board", "members", "audience", "tournament", "room"}
LISTS = {"progress": "players", "members": "members"}


def transcripts(scene):
    links = (link for message in scene.heard("host", "links") for link in message["links"])
    random = {link["token"]: "<token>" for link in links}
    random[scene.room.code] = "<room>"
    random[scene.heard("host", "race_started")[0]["commitment"]] = "<commitment>"
    return told_in(scene, random)


def told_in(scene, random):
    """Return, for each role and for ``http``, a value that is equal if they were told the same."""
    wires = scene.wires | {f"{role}, before": wire for role, wire in scene.gone.items()}
    random = random | {wire.welcome["token"]: "<token>" for wire in wires.values()}
    random |= {wire.id: f"<{role}>" for role, wire in scene.wires.items()}

    def spelled(value):
        text = json.dumps(value)
        for word, placeholder in random.items():
            text = text.replace(word, placeholder)
        return text

    told = {role: _by_type(wire.seen, spelled) for role, wire in wires.items()}
    return told | {"http": [spelled(_response(response)) for response in scene.responses]}


def _by_type(messages, spelled):
    told = defaultdict(list)
    for message in messages:
        if message["type"] == "welcome":  # A stall of the server repeats it, with other clocks.
            told["room"].append(spelled(_without_clocks({"type": "room", "room": message["room"]})))
        told[message["type"]] += [spelled(_without_clocks(fact)) for fact in _facts(message)]
    return {kind: set(facts) if kind in COALESCED else facts for kind, facts in told.items()}


def _facts(message):
    if message["type"] == "audience":
        # Sampled every few seconds, so the count is as good as a clock reading.
        return [message | {"watching": None}]
    if field := LISTS.get(message["type"]):
        return [message | {field: item} for item in message[field]] or [message]
    return [message]


def _without_clocks(value, *, clock=False):
    if isinstance(value, dict):
        if "moved_on" in value:
            value = value | {"moved_on": [kept for _, kept in value["moved_on"]]}
        if "marks" in value:
            value = value | {"marks": [[runs, down] for _, runs, down, _ in value["marks"]]}
        return {key: _without_clocks(item, clock=key in CLOCKS) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_clocks(item, clock=clock) for item in value]
    return "<clock>" if clock and isinstance(value, int) else value


def _response(response):
    headers = [header for header in response.headers.items() if header[0].lower() != "date"]
    is_json = response.headers.get("Content-Type", "").startswith("application/json")
    body = _without_clocks(response.json()) if is_json else response.body.decode()
    return response.status, headers, body
