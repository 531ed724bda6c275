"""The servers that are measured, each a real process on loopback."""
