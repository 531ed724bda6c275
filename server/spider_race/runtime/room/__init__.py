"""One room in memory: its connections, and what it tells them."""
