"""The asyncio client. Its public names are exported by `spider_protocol` itself."""
