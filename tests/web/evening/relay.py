"""The Wi-Fi between a phone and the table, on loopback."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class _Connection(BaseRequestHandler):
    def handle(self):
        relay = self.server
        if relay.is_cut:
            return
        with socket.create_connection(("127.0.0.1", relay.table_port)) as table:
            relay.carried.append(self.request)
            threading.Thread(target=self.carry, args=(table, self.request), daemon=True).start()
            self.carry(self.request, table)

    def carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65_536):
                sink.sendall(data)
        _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, table_port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.table_port, self.is_cut, self.carried = table_port, False, []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.cut()
        self.shutdown()
        self.server_close()

    def through(self, link):
        return link.replace(f":{self.table_port}/", f":{self.server_address[1]}/")

    def cut(self):
        """End every connection, and each new one, until `mend`."""
        self.is_cut = True
        while self.carried:
            _hang_up(self.carried.pop())

    def mend(self):
        self.is_cut = False
