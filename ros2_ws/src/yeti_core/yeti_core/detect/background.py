"""The dictionary of ordinary ground, and the rules that keep hazards out of it.

The SVM never sees a code, only what the codes leave unexplained. That means "unlike this ground"
however the atoms move, so the SVM stays valid while the dictionary learns.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from yeti_core.detect.evidence import STEP_M
from yeti_core.detect.slopes import BANDS, SLOPES_NS_PER_M, Map
from yeti_core.sparse.online import Learner

# Ground is learned only if nothing was suspected this far either side of it.
QUARANTINE_M = 20.0
_QUARANTINE_STEPS = round(QUARANTINE_M / STEP_M)
_BATCH_STEPS = 16
# The trained dictionary keeps this much weight for ever, so no site can erase it.
_TRAINED_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class Dictionary:
    """Atoms for flattened slope maps, with the learner's state. A `memory_m` of 0 freezes them."""

    atoms: Map
    code_moments: Map
    signal_moments: Map
    alpha: float
    memory_m: float


_NO_ATOMS = np.zeros((0, BANDS * SLOPES_NS_PER_M.size), np.float32)
NO_DICTIONARY = Dictionary(_NO_ATOMS, _NO_ATOMS[:, :0], _NO_ATOMS, alpha=0.0, memory_m=0.0)


class Background:
    """One run's dictionary. It is fed by distance, so a standstill teaches it nothing."""

    def __init__(self, trained: Dictionary) -> None:
        self._trained = trained
        self.learner = Learner(
            trained.atoms, trained.alpha, trained.code_moments, trained.signal_moments
        )
        self._waiting: deque[Map] = deque()
        self._hold_steps = 0

    def unexplained(self, slopes: Map) -> Map:
        """The slope map less its sparse reconstruction."""
        if not len(self.learner.atoms):
            return slopes
        codes = self.learner.encode(slopes.reshape(1, -1))
        return np.asarray(slopes - (codes @ self.learner.atoms).reshape(slopes.shape))

    def passed(self, slopes: Map, *, clear: bool) -> None:
        """Offer a step's map, once it has been judged."""
        if not clear:
            self._waiting.clear()
            self._hold_steps = _QUARANTINE_STEPS
        elif self._hold_steps:
            self._hold_steps -= 1
        elif self._trained.memory_m:
            self._waiting.append(slopes.ravel())
            if len(self._waiting) == _QUARANTINE_STEPS + _BATCH_STEPS:
                self._learn(np.stack([self._waiting.popleft() for _ in range(_BATCH_STEPS)]))

    def _learn(self, batch: Map) -> None:
        learner, trained = self.learner, self._trained
        share = _BATCH_STEPS * STEP_M / trained.memory_m
        pull = share * _TRAINED_SHARE / (1 - _TRAINED_SHARE)
        learner.code_moments += pull * (trained.code_moments - learner.code_moments)
        learner.signal_moments += pull * (trained.signal_moments - learner.signal_moments)
        learner.learn(batch, share)
