"""What a room's log holds: its events, and how they are stored."""
