"""Keeps one hazard for each crevasse, from its alarm to its measurement."""

import math
from collections import deque
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from yeti_core.detect.evidence import RISING, SINES, STEP_M
from yeti_core.detect.hmm import Phase
from yeti_core.detect.lookback import MAX_WIDTH_M, look_ahead, look_back
from yeti_core.detect.observer import Observer, Step
from yeti_core.detect.track import ahead
from yeti_core.detect.walls import LIMB_REACH_M, Wall, find_wall
from yeti_core.records import CREVASSE, AntennaPose, Hazard

# Square to the crevasse. Nearer than this its limbs have flattened, and the edge is left as it is.
_SETTLED_M = 1.5
# A hazard ends after this much quiet ground: past its edge (square on), or anywhere (along track).
_QUIET_PAST_M = 2.5
_QUIET_ANYWHERE_M = 20.0
# A revised edge is announced when it has moved this far.
_REVISION_M = 0.5
_STEADY_STEPS = 3
_RECENT_STEPS = round(LIMB_REACH_M / SINES[0] / STEP_M)


@dataclass(frozen=True)
class Call:
    """The likeliest phase (clear unless one is suspected), and which phases are confirmed."""

    phase: Phase
    confirmed: NDArray[np.bool_]


@dataclass
class _Open:
    """The crevasse being approached or crossed."""

    hazard: Hazard
    wall: Wall
    loud_m: float
    crossed: bool = False
    # How many revisions in a row have left the edge where it was.
    steady: int = 0


class Hazards:
    """Opens, revises and closes hazards. Each method returns those that changed."""

    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        self._open: _Open | None = None
        self._poses: deque[tuple[float, AntennaPose]] = deque(maxlen=observer.steps.maxlen)
        # Up to here, a void or falling limbs belong to the last hazard.
        self._claimed_m = -math.inf
        self._last_edge_m = -math.inf

    @property
    def active(self) -> bool:
        return self._open is not None

    def update(self, step: Step, pose: AntennaPose | None, call: Call) -> list[Hazard]:
        """Take a step, with the HMM's call on it."""
        now_m = step.distance_m
        if pose:
            self._poses.append((now_m, pose))
        confirmed = call.confirmed.any()
        approaching = call.confirmed[0] and call.phase is Phase.APPROACH
        changed = []
        if (current := self._open) is not None:
            passed_m = (now_m - current.wall.edge_m) * current.wall.sine
            current.crossed |= passed_m > 0 and call.phase is Phase.LEAVING
            current.loud_m = current.loud_m if call.phase is Phase.CLEAR else now_m
            quiet_m = now_m - current.loud_m
            left = min(passed_m - LIMB_REACH_M / 2, quiet_m * current.wall.sine) > _QUIET_PAST_M
            if left or quiet_m > _QUIET_ANYWHERE_M or (current.crossed and approaching):
                changed += self.close()
            elif approaching and (passed_m < -_SETTLED_M or current.steady < _STEADY_STEPS):
                changed += self._revise(current, now_m)
        if self._open is None and confirmed and (approaching or now_m > self._claimed_m):
            span_m = (0.0, LIMB_REACH_M) if approaching else (-MAX_WIDTH_M, 0.0)
            wall = self._find(now_m, span_m)
            hazard = self._at(Hazard(CREVASSE, step.scan, wall.edge_m), wall.edge_m)
            self._open = _Open(hazard, wall, now_m)
            changed.append(hazard)
        return changed

    def close(self) -> list[Hazard]:
        """End the open hazard, measuring it if it has been crossed."""
        current, self._open = self._open, None
        if current is None:
            return []
        past, steps = list(self._observer.traces), self._steps()
        crossing = look_back(past, steps, current.wall)
        self._claimed_m = current.wall.edge_m + (MAX_WIDTH_M + LIMB_REACH_M) / current.wall.sine
        self._last_edge_m = min(current.wall.edge_m, steps[-1].distance_m)
        if crossing is None:
            return []
        first, last = (
            min(past, key=lambda p: abs(p.distance_m - edge_m)).scan
            for edge_m in (crossing.near_m, crossing.far_m)
        )
        measured = replace(
            current.hazard,
            first_scan=first,
            last_scan=last,
            depth_m=crossing.bridge_m,
            sag_m=crossing.sag_m,
            width_m=(crossing.far_m - crossing.near_m) * crossing.sine,
            crossing_deg=math.degrees(math.asin(crossing.sine)),
        )
        return [self._at(measured, crossing.near_m)]

    def _revise(self, current: _Open, now_m: float) -> list[Hazard]:
        rough = self._find(now_m, (0.0, LIMB_REACH_M))
        current.wall = look_ahead(list(self._observer.traces), rough)
        edge_m = current.wall.edge_m
        if abs(edge_m - current.hazard.edge_m) < _REVISION_M:
            current.steady += 1
            return []
        current.steady = 0
        current.hazard = self._at(current.hazard, edge_m)
        return [current.hazard]

    def _steps(self) -> list[Step]:
        """The steps since the last hazard's edge, so that its limbs are not fitted again."""
        steps = self._observer.steps
        return [step for step in steps if step.distance_m > self._last_edge_m] or [steps[-1]]

    def _find(self, now_m: float, span_m: tuple[float, float]) -> Wall:
        steps = self._steps()
        wall = find_wall(steps[-_RECENT_STEPS:] if span_m[1] else steps, RISING, now_m, span_m)
        # With no limbs to go by, the crevasse is right here.
        return wall if wall.fit > 0 else Wall(now_m, 1.0, 0.0)

    def _at(self, hazard: Hazard, edge_m: float) -> Hazard:
        if not self._poses:
            return replace(hazard, edge_m=edge_m)
        pose_m, pose = min(reversed(self._poses), key=lambda entry: abs(entry[0] - edge_m))
        lat, lon = ahead(pose, edge_m - pose_m)
        return replace(hazard, edge_m=edge_m, lat=lat, lon=lon)
