"""Routes as CSV files: a header that names `lat` and `lon`, then one waypoint a row."""

from pathlib import Path

from yeti_core.errors import YetiError
from yeti_core.guidance.geodesy import Waypoint
from yeti_core.guidance.route import Route
from yeti_core.tables import at_line, number_in, read_table

_COLUMNS = {"lat": ("latitude",), "lon": ("long", "lng", "longitude")}


def read_route(path: Path) -> Route:
    waypoints = []
    for line, row in read_table(path, _COLUMNS):
        with at_line(path, line):
            waypoints.append(Waypoint(number_in(row, "lat"), number_in(row, "lon")))
    try:
        return Route(waypoints)
    except YetiError as error:
        raise YetiError(f"{path}: {error}") from None
