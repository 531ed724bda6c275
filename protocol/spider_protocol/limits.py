"""The limits that a client has to know. The server's own are in ``docs/limits.md``."""

VERSION = 2
"""The ``protocol`` of a ``join``."""

MAX_FRAME = 65_536
"""Bytes in a frame from a client."""

MAX_DEPTH = 8
"""Levels of nested maps and arrays in a frame from a client."""

MAX_ITEMS = 256
"""Items in one map or array from a client."""

MAX_NAME = 40
"""Characters in a name."""

MAX_TITLE = 80
"""Characters in a room's title."""

MAX_SEED = 200
"""Characters in a seed."""

MAX_CHAT = 500
"""Characters in a chat line, an announcement or a reason."""

MAX_PLAYERS = 256
"""Players in a room."""

MAX_WATCHED = 9
"""Boards that one socket watches."""

MAX_GHOSTS = 12
"""Ghosts that come with a chosen deal."""

MAX_MARKS = 64
"""Marks of one such ghost, and changes of its stock."""

MAX_ACTIONS = 5_000
"""Actions of one player in one race."""

MAX_DEALS = 100
"""Deals of one rush."""

MAX_PENDING = 100
"""Unanswered actions that a client should keep, so that a resend fits the default rate limit."""
