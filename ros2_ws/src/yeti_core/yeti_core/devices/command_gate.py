"""The base driver's own time-out, for when the supervisor is the one that has failed."""

import math

from yeti_core.motion import STILL, Velocity


class CommandGate:
    """Passes fresh commands. Once shut, only a fresh command to stand still opens it.

    The supervisor sees the fault and latches, so the rover waits for a new arm.
    """

    def __init__(self, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._velocity = STILL
        self._at_s = -math.inf
        self.fault = ""

    def command(self, velocity: Velocity, at_s: float, now_s: float) -> None:
        self._expire(now_s)
        self._velocity, self._at_s = velocity, max(self._at_s, at_s)
        if velocity == STILL:
            self.fault = ""
        elif not velocity.finite:
            self.shut("a command was not a number")

    def velocity(self, now_s: float) -> Velocity:
        self._expire(now_s)
        return STILL if self.fault else self._velocity

    def shut(self, fault: str) -> None:
        self.fault = self.fault or fault

    def _expire(self, now_s: float) -> None:
        if now_s - self._at_s > self._timeout_s:
            self.shut("commands stopped arriving")
