"""The forward filter over an HMM that hmmlearn fitted, whose own posteriors use future scans."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Phase(IntEnum):
    """The SVM's classes: where the antenna is in a crossing."""

    CLEAR = 0
    APPROACH = 1
    VOID = 2
    LEAVING = 3


# The HMM has a state for each phase, then one for harmless ice that mimics each phase but the
# first. Without those, a long stretch of mild evidence would add up to a stop.
STATES = 2 * len(Phase) - 1


@dataclass(frozen=True, eq=False)
class Hmm:
    """Gaussian states with one variance, which keeps the odds monotonic in the evidence."""

    transitions: Floats
    means: Floats
    variance: float


class ForwardFilter:
    """The belief in each state, given the steps so far."""

    def __init__(self, hmm: Hmm) -> None:
        self._transitions = hmm.transitions
        self._slopes = hmm.means / hmm.variance
        self._offsets = -(self._slopes * hmm.means).sum(axis=1) / 2
        self.belief = hmm.transitions[Phase.CLEAR]

    def update(self, decisions: NDArray[np.floating]) -> Floats:
        """Take one step's SVM decisions. Returns the new `odds`."""
        likelihood = self._slopes @ decisions + self._offsets
        belief = self.belief @ self._transitions * np.exp(likelihood - likelihood.max()) + 1e-300
        self.belief = belief / belief.sum()
        return self.odds

    @property
    def odds(self) -> Floats:
        """The log odds of an approach, a void and a departure, each against harmless ground."""
        harmless = self.belief[Phase.CLEAR] + self.belief[len(Phase) :].sum()
        return np.asarray(np.log(self.belief[Phase.APPROACH : len(Phase)] / harmless))
