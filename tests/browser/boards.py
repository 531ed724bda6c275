"""Boards that are only looked at."""

from tests.support.waiting import eventually


async def shows(within, board):
    """Wait until the one board in there is exactly this."""
    wanted = [[str(column.down), " ".join(column.up)] for column in board.columns]

    async def same():
        read = "(columns) => columns.map(({ dataset }) => [dataset.down, dataset.up])"
        return await within.locator("[data-column]").evaluate_all(read) == wanted

    await eventually(same)
