"""Ray and Kirchhoff scattering in firn: where each echo arrives, and how strongly.

Echoes are added to spike trains, which the radar convolves with its pulse. A complex spike is a
phase-shifted echo. Flat reflectors return the pulse itself and go in the PLANE train; edges and
points return its half derivative and go in the POINT train.
"""

import cmath
import math
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from yeti_core.sim.ground import Floats

Trains = NDArray[np.complex64]

PLANE, POINT = 0, 1
CELL_M = 0.02
LIGHT_M_PER_NS = 0.299792458
_STRIP_STEP_M = 0.02
_WAVENUMBER_PER_M = 12.0  # of 400 MHz in firn


class Medium(NamedTuple):
    """Firn by depth cell, and the antenna's two-way beam by the cosine of its angle from plumb."""

    refractive_index: Floats
    vertical_ns: Floats
    rms_m_per_ns: Floats
    beam: Floats
    tick_ns: float


@njit(cache=True, inline="always")
def _lookup(table: Floats, position: float) -> float:
    cell = min(max(int(position), 0), len(table) - 2)
    return float(table[cell] + (position - cell) * (table[cell + 1] - table[cell]))


@njit(cache=True, inline="always")
def _ray(medium: Medium, depth_m: float, offset_m: float) -> tuple[float, float]:
    """Two-way time to a point, and the cosine of the ray's angle from plumb."""
    vertical_ns = _lookup(medium.vertical_ns, depth_m / CELL_M)
    across_ns = 2 * offset_m / _lookup(medium.rms_m_per_ns, depth_m / CELL_M)
    time_ns = math.sqrt(vertical_ns**2 + across_ns**2) + 1e-9
    return time_ns, vertical_ns / time_ns


@njit(cache=True, inline="always")
def _beam(medium: Medium, cosine: float) -> float:
    return float(_lookup(medium.beam, cosine * (len(medium.beam) - 1)))


@njit(cache=True, inline="always")
def _spike(train: Trains, medium: Medium, time_ns: float, amplitude: complex) -> None:
    position = time_ns / medium.tick_ns
    tick = int(position)
    if 0 <= tick < len(train) - 1:
        train[tick] += amplitude * (tick + 1 - position)
        train[tick + 1] += amplitude * (position - tick)


@njit(cache=True, fastmath=True)
def add_layers(trains: Trains, medium: Medium, depths_m: Floats, layers: Floats) -> None:
    """The layers straight below the antenna, each row of `trains` being one scan."""
    for scan in range(len(trains)):
        train = trains[scan, PLANE]
        for cell in range(layers.shape[1]):
            time_ns = _lookup(medium.vertical_ns, depths_m[scan, cell] / CELL_M)
            _spike(train, medium, time_ns, layers[scan, cell])


@njit(cache=True, fastmath=True)
def add_wall(
    trains: Trains,
    medium: Medium,
    offsets_m: Floats,
    depths_m: Floats,
    layers: Floats,
    ledges: Floats,
    index_beyond: float,
) -> None:
    """The stack of limbs from a plumb wall, `offsets_m` from the antenna.

    The wall and each layer form a corner reflector, with one path in each direction. Steep rays
    meet a crevasse's wall beyond the critical angle and are reflected whole, which is why the
    limbs are as bright as the layers or brighter.
    """
    for scan in range(len(trains)):
        plane, point = trains[scan, PLANE], trains[scan, POINT]
        for cell in range(layers.shape[1]):
            if layers[scan, cell] == 0:
                continue
            time_ns, cosine = _ray(medium, depths_m[scan, cell], offsets_m[scan])
            sine = math.sqrt(max(1 - cosine**2, 0.0))
            ratio = index_beyond / medium.refractive_index[cell]
            refracted = cmath.sqrt(complex(ratio**2 - cosine**2)).conjugate()
            wall = (sine - refracted) / (sine + refracted + 1e-12)
            beam = _beam(medium, cosine)
            # A faint layer reflects more as the ray flattens. The two paths merge at the wall.
            oblique = 1 / max(cosine**2, 0.25)
            paths = 2 - math.exp(-offsets_m[scan])
            _spike(plane, medium, time_ns, layers[scan, cell] * oblique * paths * wall * beam)
            _spike(point, medium, time_ns, ledges[scan, cell] * sine * beam)


@njit(cache=True, fastmath=True)
def add_strip(
    trains: Trains,
    medium: Medium,
    offsets_m: Floats,
    width_m: float,
    depth_m: float,
    sag_m: float,
    reflection: float,
) -> None:
    """A level or sagging face, as a sum of point sources: its flat echo and both edges' limbs."""
    points = max(int(width_m / _STRIP_STEP_M), 1)
    speed = _lookup(medium.rms_m_per_ns, depth_m / CELL_M)
    weight = reflection * width_m / points / speed * math.sqrt(2 / math.pi)
    for scan in range(len(trains)):
        train = trains[scan, POINT]
        for point in range(points):
            across = (point + 0.5) / points - 0.5
            face_m = depth_m + sag_m * (1 - 4 * across**2)
            time_ns, cosine = _ray(medium, face_m, offsets_m[scan] - across * width_m)
            _spike(train, medium, time_ns, weight * cosine * _beam(medium, cosine) / time_ns**0.5)


@njit(cache=True, fastmath=True)
def add_shadow(
    trains: Trains,
    medium: Medium,
    offsets_m: Floats,
    depths_m: Floats,
    layers: Floats,
    body_m: float,
    height_m: float,
    strength: float,
) -> None:
    """Echoes that a small body at depth `body_m` scatters on their way to the layers under it.

    They form a faint stack of limbs, which is what makes an ice pipe look like a crevasse.
    """
    for scan in range(len(trains)):
        train = trains[scan, POINT]
        direct_ns, cosine = _ray(medium, body_m, offsets_m[scan])
        size = strength * math.sqrt(_beam(medium, cosine) / (direct_ns + 2))
        for cell in range(layers.shape[1]):
            depth_m = depths_m[scan, cell]
            if depth_m > body_m:
                # The other leg runs to the body's mirror image under the layer.
                offset_m = offsets_m[scan] * depth_m / (2 * depth_m - body_m)
                layer_ns, onward = _ray(medium, depth_m, offset_m)
                time_ns = (direct_ns + layer_ns * (2 - body_m / depth_m)) / 2
                # A tall body hardly turns a ray.
                lobe = 1 / math.hypot(1, _WAVENUMBER_PER_M * height_m * (onward - cosine))
                _spike(train, medium, time_ns, size * lobe * layers[scan, cell])


@njit(cache=True, fastmath=True)
def grain(x_m: Floats, y_m: Floats, waves: NDArray[np.float32]) -> Trains:
    """Spectra of the clutter from countless small scatterers, as plane waves that cross the site.

    `waves` holds an eastward and a northward wavenumber and a phase, by wave and frequency.
    """
    spectra = np.zeros((len(x_m), waves.shape[2]), np.complex64)
    for scan in range(len(x_m)):
        for wave in waves:
            east, north, phase = wave[0], wave[1], wave[2]
            for frequency in range(len(phase)):
                angle = (
                    east[frequency] * x_m[scan] + north[frequency] * y_m[scan] + phase[frequency]
                )
                spectra[scan, frequency] += complex(math.cos(angle), math.sin(angle))
    return spectra
