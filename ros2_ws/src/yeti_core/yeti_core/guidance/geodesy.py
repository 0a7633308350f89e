"""Between the globe and a local plane, whose points are complex numbers: east + north·j metres.

The plane is azimuthal equidistant about any origin, so it has no zones, and no trouble at 180° or
at a pole. A direction is a number of length 1, and multiplying by it turns.
"""

import cmath
import math
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from pyproj import Geod

from yeti_core.errors import YetiError
from yeti_core.records import AntennaPose

Pose: TypeAlias = AntennaPose

WGS84 = Geod(ellps="WGS84")


class Place(Protocol):
    @property
    def lat(self) -> float: ...
    @property
    def lon(self) -> float: ...


@dataclass(frozen=True, slots=True)
class Waypoint:
    lat: float
    lon: float

    def __post_init__(self) -> None:
        if not (abs(self.lat) <= 90 and abs(self.lon) <= 180):
            raise YetiError(f"latitude {self.lat:g}, longitude {self.lon:g} is not on the globe")


def direction_of(course_deg: float) -> complex:
    return cmath.rect(1, math.radians(90 - course_deg))


def course_of(direction: complex) -> float:
    return (90 - math.degrees(cmath.phase(direction))) % 360


def offset_m(origin: Place, place: Place) -> complex:
    """Where `place` lies in the plane about `origin`."""
    course_deg, _, distance_m = WGS84.inv(origin.lon, origin.lat, place.lon, place.lat)
    return complex(distance_m * direction_of(course_deg))


def pose_at(origin: Place, point_m: complex, direction: complex = 1j) -> Pose:
    """A point and a direction in the plane about `origin`, put on the globe."""
    out_deg = course_of(point_m)
    lon, lat, back_deg = WGS84.fwd(origin.lon, origin.lat, out_deg, abs(point_m))
    # North at the point is not north at the origin. Near a pole they can be opposite.
    convergence_deg = back_deg + 180 - out_deg
    return Pose(lat, lon, (course_of(direction) + convergence_deg) % 360)
