"""One deal: its racers, their clocks and places, its record, and the checker of records. Pure."""
