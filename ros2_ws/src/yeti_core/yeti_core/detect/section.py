"""A stretch of past traces, and how sharply limbs in it focus."""

import math
from collections.abc import Sequence

import numpy as np
from numba import njit
from scipy import fft

from yeti_core.detect.conditioning import MAX_TRACE_NS, Trace
from yeti_core.detect.envelope import FIRN_M_PER_NS
from yeti_core.detect.hmm import Floats
from yeti_core.detect.observer import Past
from yeti_core.detect.slopes import MUTE_NS

# Square to the crevasse: the spacing of the traces kept, and the part of the limbs that is focused.
SPACING_M = 0.07
_LIMB_M = (0.8, 7.0)
_LAYER_M = 1.5
_UPSAMPLING = 8


class Section:
    """The traces between two distances, thinned to suit the crossing angle."""

    def __init__(self, past: Sequence[Past], start_m: float, end_m: float, sine: float) -> None:
        all_m = np.maximum.accumulate([p.distance_m for p in past])
        wanted = np.searchsorted(all_m, np.arange(start_m, end_m, SPACING_M / sine))
        kept = np.unique(np.minimum(wanted, len(past) - 1))
        self.track_m: Floats = all_m[kept]
        self.traces: Trace = np.array([past[i].trace for i in kept])
        self.length_ns = int(np.flatnonzero(self.traces.any(axis=0)).max(initial=0))
        limbs = self.traces - self.smoothed(self.traces, _LAYER_M / sine)
        self._fine = fft.ifft(fft.fft(limbs.astype(np.complex64)), _UPSAMPLING * MAX_TRACE_NS)

    def smoothed(self, values: np.ndarray, length_m: float) -> np.ndarray:
        """The running mean of `values` along the track."""
        first = np.searchsorted(self.track_m, self.track_m - length_m / 2)
        last = np.searchsorted(self.track_m, self.track_m + length_m / 2, "right")
        sums = np.cumsum(np.insert(values, 0, 0, axis=0), axis=0)
        return np.asarray(((sums[last] - sums[first]).T / (last - first)).T)

    def focus(self, edges_m: Floats, sine: float, side: float) -> Floats:
        """For each edge, the power of a stack along its limbs before (-1) or after (+1) it."""
        return _focus(self._fine, self.track_m, edges_m, sine, side, self.length_ns)


@njit(cache=True, fastmath=True)
def _focus(
    fine: Trace, track_m: Floats, edges_m: Floats, sine: float, side: float, length_ns: int
) -> Floats:
    apexes = (np.arange(MUTE_NS + 4, length_ns, 1.5) * _UPSAMPLING).astype(np.float32) ** 2
    power = np.zeros(len(edges_m))
    for edge in range(len(edges_m)):
        stack, count = np.zeros(len(apexes), np.complex64), np.zeros(len(apexes))
        for i in range(len(track_m)):
            off_m = (track_m[i] - edges_m[edge]) * side * sine
            if not _LIMB_M[0] < off_m < _LIMB_M[1]:
                continue
            across = np.float32((2 * off_m / FIRN_M_PER_NS * _UPSAMPLING) ** 2)
            for apex in range(len(apexes)):
                sample = int(math.sqrt(apexes[apex] + across) + 0.5)
                if sample >= length_ns * _UPSAMPLING:
                    break
                stack[apex] += fine[i, sample]
                count[apex] += 1
        power[edge] = np.sum((stack.real**2 + stack.imag**2) / (count + 10))
    return power
