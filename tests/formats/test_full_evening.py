"""256 players, a series and a top-8 knockout, with the server killed in the middle of it."""

import asyncio
from random import Random

from tests.support.games import play
from tests.support.server.tournament import GAME, until

NAMES = [f"Player {seed}" for seed in range(1, 257)]
ABSENT = NAMES[10::50]
ROUNDS = 3


def recompute(records):
    """Return each player's place and points by the written rules, without the server's code."""

    def rank(player):
        best = player["best"]
        if player["state"] == "finished":
            return (0, best["ms"])
        return (
            (2,) if player["state"] == "no_show" else (1, -best["runs"], best["down"], best["ms"])
        )

    merit = {name: [0, 0, 0, 0] for name in NAMES}
    for record in records[:ROUNDS]:
        ranks = [rank(player) for player in record["players"]]
        for player, own in zip(record["players"], ranks, strict=True):
            total = merit[player["name"]]
            if player["state"] != "no_show":
                total[0] += sum(other > own for other in ranks) + (ranks.count(own) - 1) / 2
            total[2] += player["runs"]
            if player["state"] == "finished":
                total[1] += 1
                total[3] -= player["best"]["ms"]

    order = sorted(NAMES, key=merit.get, reverse=True)
    places = {name: 9 + sum(merit[o] > merit[name] for o in order[8:]) for name in order[8:]}
    alive = [order[seed - 1] for seed in (1, 8, 4, 5, 2, 7, 3, 6)]
    for record in records[ROUNDS:]:
        ranks = {player["name"]: rank(player) for player in record["players"]}
        assert ranks.keys() == set(alive)
        pairs = zip(alive[::2], alive[1::2], strict=True)
        matches = [sorted(pair, key=lambda n: (ranks[n], order.index(n))) for pair in pairs]
        alive = [winner for winner, _ in matches]
        places |= {loser: len(alive) + 1 for _, loser in matches}
    [champion] = alive
    places[champion] = 1
    return {name: (places[name], merit[name][0]) for name in NAMES}


async def play_series_round(cup, rng, meanwhile=None):
    """A few finish, and the others give up at different points, many without a move."""
    lengths = {name: rng.choice([0, 0, 3, 6, 9, 12]) for name in cup.players}
    lengths |= dict.fromkeys(rng.sample(sorted(lengths), 12), len(GAME["actions"]))
    cue = asyncio.Event()

    async def race(player, length):
        await play(player, GAME["actions"][: min(length, 4)])
        await cue.wait()
        await play(player, GAME["actions"][4:length])
        await player.resign()

    await cup.start()
    async with asyncio.TaskGroup() as racers:
        for name, player in cup.players.items():
            racers.create_task(race(player, lengths[name]))
        await cup.until(lambda: sum(p.moves for p in cup.host.progress.values()) > 300)
        cue.set()
        if meanwhile:
            await meanwhile()
    ended = await cup.ended()
    for result in ended.results:
        if result.state == "resigned":
            assert result.moves == lengths[result.name]


async def test_a_full_evening_matches_a_recomputation_from_its_records(own_server, organise):
    rng = Random(7)
    cup = await organise(own_server, NAMES, ABSENT, rounds=ROUNDS, cut=8, entry="roster")

    async def kill(phase):
        await own_server.kill()
        await cup.until(lambda: not cup.host.online)
        assert cup.host.room.phase == phase
        await own_server.start()
        for client in (cup.host, *cup.players.values()):
            await until(client, lambda c=client: c.online)

    await play_series_round(cup, rng)
    await play_series_round(cup, rng, meanwhile=lambda: kill("racing"))
    await play_series_round(cup, rng)
    await kill("results")
    while not cup.state.finished:
        names = {line.id: line.name for line in cup.state.standings}
        pairs = [m.players for m in cup.state.bracket if all(m.players) and not m.winner]
        await cup.play_round([names[rng.choice(pair)] for pair in pairs])

    path = f"/api/rooms/{cup.room.code}"
    records = [(await own_server.get(f"{path}/races/{n}")).json() for n in range(1, ROUNDS + 4)]
    exported = (await own_server.get(f"{path}/standings.json")).json()
    assert exported["finished"]
    assert {s["name"]: (s["place"], s["points"]) for s in exported["standings"]} == recompute(
        records
    )
    assert [s["place"] for s in exported["standings"][:9]] == [1, 2, 3, 3, 5, 5, 5, 5, 9]
    assert {s["points"] for s in exported["standings"] if s["name"] in ABSENT} == {0}
    for player in cup.players.values():
        await until(player, lambda p=player: p.tournament == cup.state)
