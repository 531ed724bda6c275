"""Several nodes on one PostgreSQL: any of them takes a socket, and relays it to the room's owner.

The database decides who owns a room, so nodes agree on nothing among themselves. A node dials an
owner when it first needs to, and that one `Link` carries all of its sockets for that owner. At the
dialling end is a `Relay`; at the other, a `Reception` hands them to the hub like any other peers.
"""

from spider_race.cluster.address import listen
from spider_race.cluster.node import Node

__all__ = ["Node", "listen"]
