"""A line of waypoints, and progress along it."""

from collections.abc import Sequence
from dataclasses import dataclass

from yeti_core.errors import YetiError
from yeti_core.guidance.geodesy import Place, Waypoint, offset_m

# The turn onto the next leg starts this far before the corner.
_CORNER_M = 3.0


@dataclass(frozen=True, slots=True)
class Leg:
    """A straight piece of the route, in the plane about the rover."""

    start_m: complex
    end_m: complex

    @property
    def direction(self) -> complex:
        span_m = self.end_m - self.start_m
        return span_m / abs(span_m) if span_m else 0j

    @property
    def remaining_m(self) -> float:
        return (self.end_m * self.direction.conjugate()).real

    def point_ahead_m(self, ahead_m: float) -> complex:
        """The point on the line `ahead_m` beyond the rover's, and no earlier than the start."""
        before_end_m = min(self.remaining_m - ahead_m, abs(self.end_m - self.start_m))
        return self.end_m - before_end_m * self.direction


class Route:
    """The rover follows the lines between waypoints. The first one only starts the first line."""

    def __init__(self, waypoints: Sequence[Waypoint]) -> None:
        if len(set(waypoints)) < 2:
            raise YetiError("a route needs at least two different waypoints")
        self.remaining = tuple(waypoints)

    @property
    def finished(self) -> bool:
        return len(self.remaining) < 2

    def advance(self, rover: Place) -> Leg | None:
        """Drop the legs that the rover has done. Returns the one it is on, if any is left."""
        while not self.finished:
            leg = Leg(offset_m(rover, self.remaining[0]), offset_m(rover, self.remaining[1]))
            if leg.remaining_m > (_CORNER_M if len(self.remaining) > 2 else 0):
                return leg
            self.remaining = self.remaining[1:]
        return None
