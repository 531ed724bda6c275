"""One light client for all three servers, so that the server is what gets measured.

A `Venue` seats `Client`s in `Room`s, in one server's dialect. `load.measure` then has them play on
a schedule that is fixed beforehand and waits for no answer.
"""
