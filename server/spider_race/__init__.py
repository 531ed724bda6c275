"""The Spider Race server.

Its public interface is the ``spider-race`` command, the HTTP routes and the WebSocket protocol.
Nothing in this package is meant for import: programs build on ``spider_protocol``.
"""
