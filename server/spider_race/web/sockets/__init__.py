"""The ``/ws`` route: a socket from its handshake to its close."""
