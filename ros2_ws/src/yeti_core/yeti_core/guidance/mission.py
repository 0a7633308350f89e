"""Keeps the rover's place on its route, and answers hazards. Each method may give an order."""

from yeti_core.guidance.localizer import Location
from yeti_core.guidance.orders import Action, Order
from yeti_core.guidance.route import Route
from yeti_core.records import Hazard

_FINISHED = Order(Action.STOP, "the route is finished")


def describe(hazard: Hazard, location: Location | None) -> str:
    if location is None:
        return hazard.kind
    ahead_m = hazard.edge_m - location.front_m
    side = "ahead of" if ahead_m >= 0 else "behind"
    return f"{hazard.kind} {abs(ahead_m):.1f} m {side} the front wheels"


class Mission:
    def __init__(self, route: Route) -> None:
        self._route = route
        self._location: Location | None = None
        self._armed = False
        self._answered: set[int] = set()

    def permit(self, armed: bool) -> Order | None:
        """Each arm sends the rest of the route, so the navigator need remember nothing."""
        was_armed, self._armed = self._armed, armed
        if was_armed or not armed:
            return None
        if self._route.finished:
            return _FINISHED
        return Order(Action.WAYPOINTS, "following the route", self._route.remaining)

    def locate(self, location: Location) -> Order | None:
        self._location = location
        if location.rover is None or self._route.finished:
            return None
        return None if self._route.advance(location.rover) else _FINISHED

    def answer(self, hazard: Hazard) -> Order | None:
        if hazard.alarm_scan in self._answered:
            return None
        self._answered.add(hazard.alarm_scan)
        return Order(Action.STOP, describe(hazard, self._location))
