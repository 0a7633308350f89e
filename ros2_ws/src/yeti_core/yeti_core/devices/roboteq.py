"""The ASCII protocol of Roboteq's current motor controllers. Channel 1 is the left side.

It never sends !MG, so it cannot undo the controller's own emergency stop.
"""

import re
from dataclasses import dataclass

from yeti_core.devices.serial_line import SerialLine
from yeti_core.errors import YetiError

FULL_SCALE = 1000
COUNTER_RANGE = 2**32

_BAUD = 115_200
_SILENCE_S = 0.5
_FAULT_FLAGS = (
    "overheated",
    "over-voltage",
    "under-voltage",
    "short circuit",
    "emergency stop",
    "sensor or set-up fault",
    "MOSFET failure",
    "default configuration loaded",
)
# The watchdog is asked for every time, since a brown-out silently restores the saved one.
_QUERIES = "?C_?V_?FF_~RWD"
_FIELDS = {"C": 2, "V": 3, "FF": 1, "RWD": 1}
_REPLY = re.compile(r"([A-Z]+)=(-?\d{1,10}(?::-?\d{1,10})*)")
_MAX_LINES = 64


@dataclass(frozen=True, slots=True)
class Telemetry:
    counts: tuple[int, int]
    battery_v: float
    faults: tuple[str, ...]


def parse_reply(line: str) -> tuple[str, list[int]] | None:
    """A query's name and values. None for an echo, an acknowledgement or noise."""
    if line == "-":
        raise YetiError("the motor controller rejected a command")
    # With echo on, a reply follows the echo of its query on the same line.
    if not (match := _REPLY.fullmatch(line.rpartition("_")[2])):
        return None
    name, values = match[1], [int(value) for value in match[2].split(":")]
    return (name, values) if len(values) == _FIELDS.get(name) else None


class Roboteq:
    def __init__(self, port: str, watchdog_ms: int) -> None:
        self._watchdog_ms = watchdog_ms
        self._line = SerialLine(port, _BAUD, b"\r", _SILENCE_S)

    def configure(self) -> None:
        # After a time-out, any valid command resumes the earlier speed. So zero goes first.
        self.drive(0, 0)
        self._line.write(f"^ECHOF 1_^RWD {self._watchdog_ms}")

    def drive(self, left: int, right: int) -> None:
        self._line.write(f"!M {left} {right}")

    def ask(self) -> None:
        self._line.write(_QUERIES)

    def answer(self) -> Telemetry:
        """Wait for the replies to `ask`."""
        replies: dict[str, list[int]] = {}
        for _ in range(_MAX_LINES):
            if reply := parse_reply(self._line.read()):
                replies[reply[0]] = reply[1]
            if len(replies) == len(_FIELDS):
                return self._telemetry(replies)
        raise YetiError("the motor controller's replies make no sense")

    def close(self) -> None:
        self._line.close()

    def _telemetry(self, replies: dict[str, list[int]]) -> Telemetry:
        (left, right), (flags,), (watchdog_ms,) = replies["C"], replies["FF"], replies["RWD"]
        if watchdog_ms != self._watchdog_ms:
            raise YetiError(
                f"the motor controller's watchdog is {watchdog_ms} ms, not {self._watchdog_ms} ms"
            )
        faults = tuple(words for bit, words in enumerate(_FAULT_FLAGS) if flags >> bit & 1)
        if flags and not faults:
            faults = (f"fault flags {flags}",)
        return Telemetry((left, right), replies["V"][1] / 10, faults)
