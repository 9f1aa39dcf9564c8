"""A loopback proxy in front of the site, whose connections can be cut or silenced."""

import contextlib
import socket
import threading


class Cable:
    def __init__(self, site):
        self._target = site.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.bytes_down = 0
        self.drops_answers = False
        self._is_cut = False
        self._live, self._silenced = set(), set()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """End every connection, and each new one, as a lost network does."""
        self._is_cut = True
        for end in list(self._live):
            self._close(end)

    def silence(self):
        """The open connections carry nothing more, and neither end is told."""
        self._silenced |= self._live

    def mend(self):
        self._is_cut = self.drops_answers = False

    def close(self):
        self.cut()
        self._close(self._listener)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    if self._is_cut:
                        raise ConnectionError
                    far = socket.create_connection(("127.0.0.1", self._target))
                except ConnectionError:
                    near.close()
                    continue
                self._live |= {near, far}
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, is_answer):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if source not in self._silenced and not (is_answer and self.drops_answers):
                    self.bytes_down += len(data) * is_answer
                    sink.sendall(data)
        if source not in self._silenced:
            self._close(sink)
        self._close(source)

    def _close(self, end):
        self._live.discard(end)
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
