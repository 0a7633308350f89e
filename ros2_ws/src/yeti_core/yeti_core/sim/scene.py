"""Turns a ground into echoes at the antenna's positions."""

import math

import numpy as np
from scipy.ndimage import gaussian_filter1d

from yeti_core.sim.echoes import (
    CELL_M,
    LIGHT_M_PER_NS,
    Medium,
    Trains,
    add_layers,
    add_shadow,
    add_strip,
    add_wall,
)
from yeti_core.sim.ground import Crevasse, Floats, Ground, Inclusion, Swell

_PATCH_FIELDS = 5
_ICE_INDEX = 1.78
_EDGE_BLUR_M = 0.3
# What is left of a wall's limbs when another crevasse lies between it and the antenna.
_SHADOW = 0.2
# A pipe's forward scatter, for its reflection coefficient and its mean size in metres.
_FORWARD_SCATTER = 40.0


class Scene:
    """The ground as far as a radar can see in `window_ns`."""

    def __init__(self, ground: Ground, window_ns: float, tick_ns: float, beam: Floats) -> None:
        self._ground = ground
        firn = ground.firn
        self._range_m = window_ns * LIGHT_M_PER_NS / firn.surface_index / 2
        self._depths_m = np.arange(0, self._range_m + 1, CELL_M)
        index = np.minimum(firn.surface_index + firn.index_per_m * self._depths_m, _ICE_INDEX)
        speed = LIGHT_M_PER_NS / index
        cell_ns = 2 * CELL_M / speed
        rms_speed = np.sqrt(np.cumsum(speed**2 * cell_ns) / np.cumsum(cell_ns))
        self.medium = Medium(index, np.cumsum(cell_ns) - cell_ns[0], rms_speed, beam, tick_ns)

        rng = np.random.default_rng(ground.seed)
        self._folds = Swell(rng, firn.fold_m, 2)
        self._patches = Swell(rng, firn.patch_m, _PATCH_FIELDS)
        noise = rng.standard_normal((_PATCH_FIELDS + 4, len(index)))
        bands = gaussian_filter1d(noise[-1], 20)
        strength = np.exp(firn.unevenness * (bands / bands.std() + noise[-2]) / math.sqrt(2))
        strength *= firn.contrast / np.sqrt(np.mean(strength**2))
        self._layers = noise[0] * strength
        self._ledges = noise[1] * firn.contrast
        self._patch_layers = noise[2:-2] * strength * firn.patchiness / math.sqrt(_PATCH_FIELDS)

    def add_echoes(self, trains: Trains, x_m: Floats, y_m: Floats) -> None:
        """Add what the antenna hears at each position to that row of `trains`."""
        depths_m = self._folded_depths_m(x_m, y_m)
        layers = self._layers + self._patches(x_m, y_m) @ self._patch_layers
        below, below_m = layers.copy(), depths_m.copy()
        near = [c for c in self._ground.crevasses if self._in_range(c, x_m, y_m)]
        for crevasse in near:
            offsets_m = crevasse.offset_m(x_m, y_m)
            lit = self._lit(crevasse, near, x_m, y_m)
            self._add_crevasse(trains, crevasse, offsets_m, lit, depths_m, layers)
            self._hollow(crevasse, offsets_m, below_m, below)
        for inclusion in self._ground.inclusions:
            if self._in_range(inclusion, x_m, y_m):
                self._add_inclusion(trains, inclusion, x_m, y_m, depths_m, layers)
        add_layers(trains, self.medium, below_m, below)

    def _in_range(self, body: Crevasse | Inclusion, x_m: Floats, y_m: Floats) -> bool:
        return bool(np.abs(body.offset_m(x_m, y_m)).min() < self._range_m + body.width_m / 2)

    def _folded_depths_m(self, x_m: Floats, y_m: Floats) -> Floats:
        firn = self._ground.firn
        height_m = math.tan(math.radians(firn.dip_deg)) * firn.fold_m / (2 * math.pi)
        # Folds grow with depth, and never lift a layer through the surface.
        shapes = np.stack([self._depths_m / 10, np.tanh(self._depths_m / 3)])
        shift_m = self._folds(x_m, y_m) * height_m @ shapes
        return np.asarray(
            self._depths_m * (1 + 0.6 * np.tanh(shift_m / (0.6 * self._depths_m + 0.1)))
        )

    @staticmethod
    def _lit(crevasse: Crevasse, near: list[Crevasse], x_m: Floats, y_m: Floats) -> Floats:
        """How much of the crevasse each position sees past its neighbours."""
        offsets_m = crevasse.offset_m(x_m, y_m)
        strike = math.radians(crevasse.strike_deg)
        foot = x_m - offsets_m * math.cos(strike), y_m + offsets_m * math.sin(strike)
        lit = np.ones(len(x_m))
        for other in near:
            if other is not crevasse:
                side_m = other.offset_m(x_m, y_m) * np.sign(other.offset_m(*foot))
                lit *= _SHADOW + (1 - _SHADOW) * _ramp(side_m - other.width_m / 2, 0.5)
        return lit

    def _add_crevasse(
        self,
        trains: Trains,
        crevasse: Crevasse,
        offsets_m: Floats,
        lit: Floats,
        depths_m: Floats,
        layers: Floats,
    ) -> None:
        outside_m = np.abs(offsets_m) - crevasse.width_m / 2
        gain = np.where(offsets_m < 0, *crevasse.wall_gains) * lit
        eaves_m = crevasse.bridge_m + crevasse.arch_m
        wall = (depths_m > eaves_m) & (depths_m < crevasse.floor_m)
        seen = wall * (gain * _ramp(outside_m, _EDGE_BLUR_M))[:, None]
        ledges = seen * self._ledges * crevasse.roughness
        add_wall(trains, self.medium, np.abs(outside_m), depths_m, seen * layers, ledges, 1.0)

        index = np.interp(crevasse.bridge_m, self._depths_m, self.medium.refractive_index)
        reflection = (index - 1) / (index + 1) * (1 - 0.8 * crevasse.fill)
        # The floor is heard early, through air.
        floor_m = crevasse.bridge_m + (crevasse.floor_m - crevasse.bridge_m) / index
        faces = np.zeros_like(trains)
        width_m = crevasse.width_m
        add_strip(faces, self.medium, offsets_m, width_m, eaves_m, -crevasse.arch_m, reflection)
        if floor_m < self._range_m:
            add_strip(faces, self.medium, offsets_m, width_m, floor_m, 0.0, -reflection / 2)
        # A muted wall mutes the roof's limb on its side too.
        trains += faces * (gain + (lit - gain) * _ramp(-outside_m, 1.0))[:, None, None]

    def _hollow(
        self, crevasse: Crevasse, offsets_m: Floats, depths_m: Floats, layers: Floats
    ) -> None:
        """Take the void's layers out, and let the bridge's sag."""
        void = (depths_m > crevasse.bridge_m) & (depths_m < crevasse.floor_m)
        over = _ramp(crevasse.width_m / 2 - np.abs(offsets_m), _EDGE_BLUR_M)
        layers *= 1 - void * (over * (1 - crevasse.fill))[:, None]
        bowl = np.exp(-((offsets_m / (crevasse.width_m / 2 + 0.3)) ** 2))
        depths_m += crevasse.sag_m * bowl[:, None] * np.minimum(depths_m / crevasse.bridge_m, 1)

    def _add_inclusion(
        self,
        trains: Trains,
        body: Inclusion,
        x_m: Floats,
        y_m: Floats,
        depths_m: Floats,
        layers: Floats,
    ) -> None:
        offsets_m = body.offset_m(x_m, y_m)
        bottom_m = body.top_m + body.height_m
        for depth_m, reflection in ((body.top_m, body.reflection), (bottom_m, -body.reflection)):
            add_strip(trains, self.medium, offsets_m, body.width_m, depth_m, 0.0, reflection)
        if body.height_m > body.width_m:
            middle_m = body.top_m + body.height_m / 2
            strength = _FORWARD_SCATTER * body.reflection * math.sqrt(body.width_m * body.height_m)
            add_shadow(
                trains, self.medium, offsets_m, depths_m, layers, middle_m, body.height_m, strength
            )
            side = ((depths_m > body.top_m) & (depths_m < bottom_m)) * abs(body.reflection) / 0.1
            add_wall(
                trains,
                self.medium,
                offsets_m,
                depths_m,
                side * layers,
                side * self._ledges,
                _ICE_INDEX,
            )


def _ramp(distance_m: Floats, width_m: float) -> Floats:
    """A smooth step from 0 to 1 about zero distance."""
    return np.asarray(0.5 + 0.5 * np.tanh(distance_m / width_m))
