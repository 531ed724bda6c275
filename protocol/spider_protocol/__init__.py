"""The Spider Race protocol: typed messages, their codec, and an asyncio client."""
