"""What lies under the simulated rover: layered firn, crevasses and harmless ice."""

import math
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Coordinate = TypeVar("Coordinate", float, Floats)


def _across_m(strike_deg: float, east_m: Coordinate, north_m: Coordinate) -> Coordinate:
    strike = math.radians(strike_deg)
    return east_m * math.cos(strike) - north_m * math.sin(strike)


@dataclass(frozen=True)
class Crevasse:
    """A straight, bridged crack through (x_m, y_m), its strike clockwise from north."""

    x_m: float
    y_m: float
    strike_deg: float
    width_m: float
    bridge_m: float
    # How far the bridge's layers sag, and how far its underside arches up from the walls.
    sag_m: float = 0.1
    arch_m: float = 0.0
    floor_m: float = 30.0
    # Echo strength of the left and right walls, looking along the strike. 1 is a plumb wall.
    wall_gains: tuple[float, float] = (1.0, 1.0)
    # Echo of the walls' ledges, relative to that of the layers.
    roughness: float = 0.3
    # 0 is an open void; towards 1, fallen snow fills it and hides it.
    fill: float = 0.0

    def offset_m(self, x_m: Coordinate, y_m: Coordinate) -> Coordinate:
        """Distance from the centre line, positive on its right."""
        return _across_m(self.strike_deg, x_m - self.x_m, y_m - self.y_m)

    def clearance_m(self, x_m: float, y_m: float) -> float:
        """Distance to the nearer edge, negative over the void."""
        return abs(self.offset_m(x_m, y_m)) - self.width_m / 2


@dataclass(frozen=True)
class Inclusion:
    """Something harmless that echoes: a lens (wide, thin), a pipe (narrow, tall) or a flag."""

    x_m: float
    y_m: float
    top_m: float
    width_m: float
    height_m: float
    reflection: float = -0.1
    # None for a compact body; a long one runs along this bearing.
    strike_deg: float | None = None

    def offset_m(self, x_m: Floats, y_m: Floats) -> Floats:
        """Horizontal distance from the body's axis."""
        east_m, north_m = x_m - self.x_m, y_m - self.y_m
        if self.strike_deg is None:
            return np.asarray(np.hypot(east_m, north_m))
        return np.abs(_across_m(self.strike_deg, east_m, north_m))


@dataclass(frozen=True)
class Firn:
    """The layering. Its refractive index rises with depth as the snow compacts."""

    surface_index: float = 1.38
    index_per_m: float = 0.015
    # RMS reflection coefficient of a 2 cm layer, and how unevenly strength is spread among layers.
    contrast: float = 0.003
    unevenness: float = 0.5
    # RMS dip at 10 m depth, and the length of the folds.
    dip_deg: float = 1.0
    fold_m: float = 60.0
    # The share of the layers' amplitude that comes and goes, and over what length.
    patchiness: float = 0.3
    patch_m: float = 20.0
    # Clutter from the firn's own grain, against the layers' echoes.
    grain_db: float = -20.0
    loss_db_per_m: float = 0.1


@dataclass(frozen=True)
class Ground:
    """A site. The seed fixes its layers."""

    seed: int
    crevasses: tuple[Crevasse, ...] = ()
    inclusions: tuple[Inclusion, ...] = ()
    firn: Firn = field(default_factory=Firn)


class Swell:
    """Smooth random fields over the endless plane, each with unit variance."""

    _WAVES = 8

    def __init__(self, rng: np.random.Generator, length_m: float, fields: int) -> None:
        shape = (fields, self._WAVES)
        wavenumber = 2 * np.pi / length_m * np.exp(rng.uniform(-0.9, 0.6, shape))
        bearing, self._phase = rng.uniform(0, 2 * np.pi, (2, *shape))
        self._east, self._north = wavenumber * np.sin(bearing), wavenumber * np.cos(bearing)

    def __call__(self, x_m: Floats, y_m: Floats) -> Floats:
        """One row for each point, one column for each field."""
        phase = x_m[:, None, None] * self._east + y_m[:, None, None] * self._north + self._phase
        return np.asarray(np.sin(phase).sum(axis=2) * math.sqrt(2 / self._WAVES))
