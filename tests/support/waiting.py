"""Tests wait for conditions, never for a length of time."""

import asyncio
import inspect

PATIENCE = 60
"""Seconds after which a wait counts as a hang. It says nothing about speed."""


async def eventually(condition):
    """Poll a plain or async function until it returns something true, and return that."""
    async with asyncio.timeout(PATIENCE):
        while True:
            outcome = condition()
            if inspect.isawaitable(outcome):
                outcome = await outcome
            if outcome:
                return outcome
            await asyncio.sleep(0.02)
