"""A recorded radar line, whatever it was stored as."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from yeti_core.records import Fix, RadarSettings


@dataclass(frozen=True)
class Recording:
    """What is known about a line. `traces` streams its scans, so memory does not grow with it."""

    name: str
    radar: RadarSettings
    scans: int
    traces: Callable[[], Iterator[NDArray[np.float32]]]
    channels: int = 1
    scans_per_s: float | None = None
    # Set when a survey wheel triggered the scans.
    scans_per_m: float | None = None
    # By the number of the scan that each fix tags.
    fixes: Mapping[int, Fix] = field(default_factory=dict)
    # Oddities that the user should hear about.
    notes: tuple[str, ...] = ()
