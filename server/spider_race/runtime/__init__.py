"""Rooms in memory: connections, timers, the group commit and the fan-out. It knows nothing of HTTP.

The path of a move: an `Inbox` hands the action to its `LiveRoom`, which has the room decide. The
facts and the answers wait in the room's `Outbox` until the `GroupCommit` has stored the facts,
and only then do the answers go to the peers.
"""

from spider_race.runtime.clock import Clock
from spider_race.runtime.node.hub import BROKEN, Hub
from spider_race.runtime.node.policy import Policy
from spider_race.runtime.node.refusals import HeldElsewhere, NoSuchRoom, Unavailable
from spider_race.runtime.peer import Line, Peer

__all__ = [
    "BROKEN",
    "Clock",
    "HeldElsewhere",
    "Hub",
    "Line",
    "NoSuchRoom",
    "Peer",
    "Policy",
    "Unavailable",
]
