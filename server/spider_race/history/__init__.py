"""What is asked across races and rooms: the ledger, how it is written, and what reads it."""
