"""Rooms: seats, chat and settings, and where each request goes. Pure."""
