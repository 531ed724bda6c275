"""The commands that copy databases, run in this process."""

import asyncio

from click.testing import CliRunner

from spider_race.cli import main
from tests.support.server.postgres import PASSWORD


async def command(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, main, list(map(str, arguments)))


async def assert_refused(reason, *arguments):
    result = await command(*arguments)
    assert result.exit_code != 0
    assert reason in result.stderr
    assert PASSWORD not in result.output
