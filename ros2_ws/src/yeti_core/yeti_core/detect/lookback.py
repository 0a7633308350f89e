"""Measures a crevasse once the antenna has crossed it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from yeti_core.detect.envelope import FIRN_M_PER_NS
from yeti_core.detect.evidence import FALLING
from yeti_core.detect.observer import Past, Step
from yeti_core.detect.section import Section
from yeti_core.detect.slopes import MUTE_NS
from yeti_core.detect.walls import LIMB_REACH_M, Wall, find_wall

MAX_WIDTH_M = 18.0


@dataclass(frozen=True)
class Crossing:
    near_m: float
    far_m: float
    sine: float
    bridge_m: float | None
    sag_m: float | None


def look_back(past: Sequence[Past], steps: Sequence[Step], near: Wall) -> Crossing | None:
    return None
