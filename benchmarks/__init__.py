"""Spider Race under load, beside a bare aiohttp loop and Colyseus: ``python -m benchmarks``.

`servers` starts each as a process and reads its cost from outside, `driver` plays against it, and
`scenarios` say what to play and which targets to judge.
"""

from pathlib import Path

ROOT = Path(__file__).parents[1]

CACHE = ROOT / "benchmarks" / ".cache"
"""For a Node that had to be fetched, and for profiles."""


class Failed(Exception):
    """A run gave no figure that can be trusted. The message is one plain line."""
