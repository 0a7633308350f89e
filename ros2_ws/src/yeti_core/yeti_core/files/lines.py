"""A radar line with the truth about it, for training and scoring."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yeti_core.files.labels import Label
from yeti_core.files.recording import Recording


@dataclass(frozen=True)
class LabelledLine:
    """Unlabelled scans are clear. `true_distance_m` is for scoring only, where it is known."""

    recording: Recording
    labels: tuple[Label, ...]
    true_distance_m: NDArray[np.float64] | None = None
