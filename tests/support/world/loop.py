"""An event loop whose time is made up, and whose network never leaves the process."""

import asyncio
import selectors
import socket
import weakref


class _Loopback(socket.socket):
    """One end of a pair. Unlike over TCP, what it sends can be read at once on every system."""

    def getpeername(self):
        return "127.0.0.1", 1


class FakeTimeLoop(asyncio.SelectorEventLoop):
    """Jumps to its next timer instead of waiting for it, once no socket has anything to read."""

    def __init__(self):
        self.seconds = 0.0
        self.accept = None
        """Makes the protocol that answers a connection, whichever address that was meant for."""
        self._connections = weakref.WeakSet()
        loop = self

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                if loop.accept and (ready := super().select(0)):
                    return ready
                assert timeout is not None, "Everything is waiting, and no timer is set."
                loop.seconds += timeout
                return []

        super().__init__(Selector())
        # Months on, a float of seconds cannot hold the usual nanosecond, and no timer would fire.
        self._clock_resolution = 1e-6

    def time(self):
        return self.seconds

    def run_in_executor(self, executor, work, *arguments):
        """Do it here, since time would race ahead of a thread."""

        async def do():
            return work(*arguments)

        return self.create_task(do())

    async def create_connection(self, protocol_factory, *address, **options):
        ours, theirs = (_Loopback(fileno=end.detach()) for end in socket.socketpair())
        served, _ = await self.connect_accepted_socket(self.accept, theirs)
        transport, protocol = await super().create_connection(protocol_factory, sock=ours)
        self._connections |= {served, transport}
        return transport, protocol

    def cut_connections(self):
        for transport in list(self._connections):
            transport.abort()
