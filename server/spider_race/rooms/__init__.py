"""Rooms: seats, races, places and who sees what. Pure: time and randomness are arguments."""
