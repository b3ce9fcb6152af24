"""A loopback relay between a browser and the server. It records what the server sends, and can go dead."""

import contextlib
import re
import socket
import threading

UPGRADE = b"HTTP/1.1 101"


class Relay:
    def __init__(self, port):
        self.downloads = []
        """For each connection, every byte from the server."""
        self._port = port
        self._sockets, self._dead = [], []
        self._listeners = [socket.create_server(("127.0.0.1", 0))]
        self.port = self._listeners[0].getsockname()[1]
        self._listeners.append(socket.create_server(("127.0.0.2", self.port)))
        for listener in self._listeners:
            threading.Thread(target=self._accept, args=[listener], daemon=True).start()

    def address_for(self, address):
        return re.sub(r":\d+/", f":{self.port}/", address, count=1)

    def go_silent(self):
        """As when a phone sleeps: its WebSockets stay open, and never carry anything again."""
        self._dead = [download for download in self.downloads if download.startswith(UPGRADE)]

    def close(self):
        for plug in [*self._listeners, *self._sockets]:
            with contextlib.suppress(OSError), plug:
                plug.shutdown(socket.SHUT_RDWR)

    def _accept(self, listener):
        with contextlib.suppress(OSError):
            while True:
                browser, _ = listener.accept()
                server = socket.create_connection((listener.getsockname()[0], self._port))
                self._sockets += [browser, server]
                download = bytearray()
                self.downloads.append(download)
                for route in [(browser, server, bytearray()), (server, browser, download)]:
                    threading.Thread(target=self._carry, args=(*route, download), daemon=True).start()

    def _carry(self, source, target, record, download):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if not any(download is dead for dead in self._dead):
                    record += data
                    target.sendall(data)
            target.shutdown(socket.SHUT_WR)
