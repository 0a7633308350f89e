"""The simulator's ray physics, against exact solutions of the two-dimensional wave equation."""

import numpy as np
import pytest
from scipy.special import hankel2

from yeti_core.sim.echoes import (
    CELL_M,
    LIGHT_M_PER_NS,
    PLANE,
    POINT,
    Medium,
    add_layers,
    add_strip,
    add_wall,
)

INDEX, TICK_NS, TICKS = 1.45, 0.05, 4096
SPEED = LIGHT_M_PER_NS / INDEX
DEPTHS_M = np.arange(0, 15, CELL_M)
UNIFORM = Medium(
    np.full_like(DEPTHS_M, INDEX),
    2 * DEPTHS_M / SPEED,
    np.full_like(DEPTHS_M, SPEED),
    np.ones(2),
    TICK_NS,
)
GHZ = np.fft.rfftfreq(TICKS, TICK_NS)[1:300]
K = 2 * np.pi * GHZ / SPEED
PULSE = GHZ**2 * np.exp(-((GHZ / 0.4) ** 2))


def ours(add):
    """The echo's spectrum, with cylindrical spreading."""
    trains = np.zeros((1, 2, TICKS), np.complex64)
    add(trains)
    spectra = np.fft.fft(trains[0] / np.sqrt(np.arange(1, TICKS + 1) * TICK_NS))[:, 1:300]
    return (spectra[PLANE] + spectra[POINT] * np.sqrt(2j * np.pi * GHZ)) * PULSE


def exact(field):
    """A line source's field, scaled so that far off it is the pulse over the root of its time."""
    return field * np.sqrt(np.pi * K * SPEED / 2j) * PULSE


def assert_alike(simulated, solution, tolerance):
    assert np.linalg.norm(simulated - solution) < tolerance * np.linalg.norm(solution)


def one_layer(depth_m, reflection):
    layers = np.zeros((1, len(DEPTHS_M)))
    layers[0, round(depth_m / CELL_M)] = reflection
    return layers


def test_a_layer_is_the_antennas_mirror_image():
    simulated = ours(lambda trains: add_layers(trains, UNIFORM, DEPTHS_M[None], one_layer(5, 0.01)))
    assert_alike(simulated, exact(0.01 * hankel2(0, K * 10)), 0.02)


@pytest.mark.parametrize("offset_m", [0.0, 1.0, 3.0])
def test_a_roof_matches_the_kirchhoff_integral(offset_m):
    across_m = np.linspace(-1, 1, 801)
    ranges_m = np.hypot(across_m - offset_m, 4)[:, None]
    sources = hankel2(0, K * ranges_m) * hankel2(1, K * ranges_m) * 4 / ranges_m
    field = -0.5j * K * 0.18 * sources.mean(axis=0) * 2
    offsets_m = np.array([offset_m])
    simulated = ours(lambda trains: add_strip(trains, UNIFORM, offsets_m, 2.0, 4.0, 0.0, 0.18))
    assert_alike(simulated, exact(field), 0.1)


@pytest.mark.parametrize(("offset_m", "depth_m"), [(3.0, 8.0), (4.5, 7.0), (6.0, 3.6)])
def test_a_limb_matches_the_plane_wave_integral(offset_m, depth_m):
    """A faint layer and a plumb wall of air reflect each plane wave in turn, in either order."""
    angles = np.linspace(0.001, 1.35, 6000)[:, None]
    sine, cosine = np.sin(angles), np.cos(angles)
    refracted = np.sqrt(1 / INDEX**2 - cosine**2 + 0j).conj()
    wall = (sine - refracted) / (sine + refracted)
    taper = np.clip((1.35 - angles) / 0.1, 0, 1)
    waves = np.exp(-2j * K * (offset_m * sine + depth_m * cosine)) * taper
    field = 2 * (0.01 / cosine**2 * wall * waves).mean(axis=0) * 1.35 / np.pi

    def add(trains):
        layers = one_layer(depth_m, 0.01)
        add_wall(trains, UNIFORM, np.array([offset_m]), DEPTHS_M[None], layers, 0 * layers, 1.0)

    # Rays leave out the head wave that follows the wall beyond the critical angle.
    assert_alike(ours(add), exact(field), 0.3)
