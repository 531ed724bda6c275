"""Who may come into a room, as whom, and what they may do and see there. Pure."""
