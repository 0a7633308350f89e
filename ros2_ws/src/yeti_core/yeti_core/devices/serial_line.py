"""A serial port that carries lines of ASCII."""

import serial

from yeti_core.errors import YetiError

_MAX_LINE = 256


class SerialLine:
    def __init__(self, port: str, baud: int, ending: bytes, timeout_s: float) -> None:
        self._ending = ending
        self._port = serial.Serial(
            port, baud, timeout=timeout_s, write_timeout=timeout_s, exclusive=True
        )

    def write(self, line: str) -> None:
        self._port.write(line.encode("ascii") + self._ending)

    def read(self) -> str:
        """The next line. One that was cut short reads as empty."""
        if not (raw := self._port.read_until(self._ending, _MAX_LINE)):
            raise YetiError(f"nothing arrives on {self._port.port}")
        return raw.decode("ascii", errors="replace").strip() if raw.endswith(self._ending) else ""

    def close(self) -> None:
        self._port.close()
