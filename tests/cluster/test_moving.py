"""A race goes on from a backup, or from a copy in PostgreSQL."""

import asyncio

from tests.support.server import NO_LIMITS, run_command
from tests.support.server.racing import DEAL, assert_won_move_for_move, play_on, start_race


async def race_in_progress(server, enter):
    room = await server.create_room(**DEAL)
    red = await enter(server, room, "Red", key=room.host_key)
    await start_race(red, red)
    await play_on(red, up_to=30)
    return room, red


async def test_a_backup_of_a_live_server_is_restored(own_server, start_server, enter, tmp_path):
    room, red = await race_in_progress(own_server, enter)
    backup = tmp_path / "backup.db"
    backing_up = asyncio.create_task(run_command("backup", own_server.database, backup))
    while not backing_up.done():
        await own_server.create_room()
    assert backing_up.result().returncode == 0

    restored = await start_server(*NO_LIMITS, database=backup)
    again = await enter(restored, room, token=red.token)
    assert again.board == red.board
    await play_on(red, again)
    await assert_won_move_for_move(restored, room, again)
    await assert_won_move_for_move(own_server, room, red)


async def test_a_race_is_copied_into_a_cluster(own_server, start_nodes, enter, url):
    room, red = await race_in_progress(own_server, enter)
    await own_server.kill()
    assert (await run_command("copy", own_server.database, url)).returncode == 0

    north, south = await start_nodes(2)
    again = await enter(north, room, token=red.token)
    assert again.board == red.board
    await play_on(again)
    await assert_won_move_for_move(south, room, again)
