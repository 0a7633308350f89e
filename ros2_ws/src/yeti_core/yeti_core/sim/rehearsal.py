"""Compiles the detector's hot loops, or loads them from the cache, before a live scan needs them.

numba does either on a function's first call, which takes long enough to make a verdict stale.
"""

import numpy as np

from yeti_core.detect.detector import Detector
from yeti_core.detect.model import Model, load_model
from yeti_core.records import RadarSettings, Scan
from yeti_core.sim.ground import Crevasse, Ground
from yeti_core.sim.radar import Radar

_RADAR = RadarSettings(samples=480, interval_ns=0.25, frequency_mhz=400.0)
_GROUND = Ground(seed=0, crevasses=(Crevasse(16.0, 0.0, 0.0, width_m=2.0, bridge_m=2.0),))
_LINE_M = np.arange(0, 36, 0.06)


def rehearse(model: Model) -> None:
    """Take a detector that is then thrown away right across a simulated crevasse."""
    detector = Detector(model)
    scans = Radar(_GROUND, _RADAR).scans(_LINE_M, np.zeros_like(_LINE_M))
    for number, distance_m in enumerate(_LINE_M.tolist()):
        detector.update(Scan(number, scans[number], _RADAR, distance_m))


if __name__ == "__main__":
    rehearse(load_model())
