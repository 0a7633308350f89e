"""A SPIDAR NIC-500 on loopback: its HTTP server and its data socket."""

import json
import socket
import threading
from contextlib import suppress
from functools import partial
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer
from typing import Any
from urllib.parse import parse_qs

import numpy as np
from numpy.typing import NDArray

from yeti_core.devices.spidar_stream import HEADER, SAMPLE
from yeti_core.sim.spidar_control import Json, SpidarControl, reply

_LOOPBACK = "127.0.0.1"
# The unit's clock has nothing to do with the host's.
_EPOCH_S = 1_500_000_000


class SpidarEmulator:
    """Serves control requests from a thread. Its owner triggers each trace, with `send`."""

    def __init__(self, frequency_mhz: float, port: int = 0) -> None:
        self._http = TCPServer((_LOOPBACK, port), partial(_Handler, self))
        self._listener = socket.create_server((_LOOPBACK, 0))
        self._listener.setblocking(False)
        self._client: socket.socket | None = None
        self._unsent = b""
        self._lock = threading.Lock()
        self.control = SpidarControl(frequency_mhz, self._listener.getsockname()[1])
        self.url = f"spidar://{_LOOPBACK}:{self._http.server_address[1]}"
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()

    def send(self, samples: NDArray[np.float32], at_s: float) -> None:
        with self._lock:
            control = self.control
            if not control.running:
                return
            control.traces += 1
            # While the client is behind, triggers are skipped and leave a gap in the numbering.
            if not self._unsent:
                stamp = divmod(round((_EPOCH_S + at_s) * 1e9), 10**9)
                stacks = control.setup["point_stacks"]
                header = HEADER.pack(*stamp, control.traces, 0, stacks, HEADER.size)
                self._unsent = header + samples.astype(SAMPLE).tobytes()
            self._flush()

    def put(self, path: str, form: str) -> Json:
        with self._lock:
            if path == "/api/nic/gpr/data_socket_reset":
                self._hang_up()
                return reply(0)
            try:
                return self.control.put(path, json.loads(parse_qs(form)["data"][0]))
            except (KeyError, TypeError, ValueError):
                return reply(11)

    def close(self) -> None:
        self._http.shutdown()
        self._http.server_close()
        self._listener.close()
        self._hang_up()

    def _flush(self) -> None:
        with suppress(BlockingIOError):
            client, _ = self._listener.accept()
            if self._client:
                self._hang_up()
            client.setblocking(False)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._client = client
        try:
            sent = self._client.send(self._unsent) if self._client else len(self._unsent)
            self._unsent = self._unsent[sent:]
        except BlockingIOError:
            pass
        except OSError:
            self._hang_up()

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
        self._client, self._unsent = None, b""


class _Handler(BaseHTTPRequestHandler):
    timeout = 1.0

    def __init__(self, emulator: SpidarEmulator, *arguments: Any) -> None:  # noqa: ANN401
        self._emulator = emulator
        super().__init__(*arguments)

    def do_GET(self) -> None:
        self._send(self._emulator.control.get(self.path))

    def do_PUT(self) -> None:
        form = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self._send(self._emulator.put(self.path, form.decode(errors="replace")))

    def log_message(self, *_: object) -> None:
        pass

    def _send(self, body: Json) -> None:
        with suppress(ConnectionError):
            self.send_response(200 if body["success"] else 400)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())
