"""Fills numba's cache for the detector and the radar physics."""

from yeti_core.detect.detector import Detector
from yeti_core.detect.model import load_model
from yeti_core.records import RadarSettings
from yeti_core.sim.ground import Ground
from yeti_core.sim.radar import Radar

Detector(load_model())
Radar(Ground(seed=0), RadarSettings(480, 0.25, 400)).scan(0, 0)
