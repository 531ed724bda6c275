"""Live rooms: connections, timers, the group commit and the fan-out. It knows nothing of HTTP.

The path of a move: `Connection.receive` decodes it, `LiveRoom` has the room decide, the events and
the answers wait in the room's `Outbox`, the `Journal` stores the events, and only then does the
`Courier` hand the answers to the peers.
"""

from spider_race.runtime.hub import HeldElsewhere, Hub, NoSuchRoom, Unavailable
from spider_race.runtime.peer import Line, Peer
from spider_race.runtime.policy import Policy

__all__ = ["HeldElsewhere", "Hub", "Line", "NoSuchRoom", "Peer", "Policy", "Unavailable"]
