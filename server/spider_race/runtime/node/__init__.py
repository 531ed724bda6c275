"""What one node does for all its rooms: owning them, committing and keeping time."""
