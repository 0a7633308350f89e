"""Runs a recorded line through a fresh detector."""

from collections.abc import Callable
from dataclasses import replace

from yeti_core.detect.detector import Detector
from yeti_core.detect.envelope import MAX_SPACING_M
from yeti_core.detect.model import Model
from yeti_core.detect.track import SURVEY_M_PER_S, has_distance, place
from yeti_core.errors import YetiError
from yeti_core.files.recording import Recording
from yeti_core.records import Hazard, Verdict


def check_line(recording: Recording, model: Model) -> list[str]:
    """Refuse a line that the model cannot judge. Returns notes on one that it can."""
    try:
        notes = [*recording.notes, *model.check(recording.radar)]
    except YetiError as error:
        raise YetiError(f"{recording.name}: {error}") from None
    if recording.scans_per_m and (spacing_m := 1 / recording.scans_per_m) > MAX_SPACING_M:
        raise YetiError(
            f"{recording.name}: scans are {spacing_m:.3g} m apart, "
            f"and a crevasse model needs {MAX_SPACING_M} m or less"
        )
    if not has_distance(recording):
        notes.append(
            f"it records no distance, so {SURVEY_M_PER_S} m/s is assumed "
            "and no width or crossing angle is given"
        )
    return notes


def detect(
    recording: Recording, model: Model, each: Callable[[Verdict], object] | None = None
) -> list[Hazard]:
    """The line's hazards as they finally stand. `each` is given every verdict on the way."""
    detector = Detector(model)
    hazards: dict[int, Hazard] = {}
    try:
        for scan in place(recording):
            verdict = detector.update(scan)
            hazards.update((hazard.alarm_scan, hazard) for hazard in verdict.hazards)
            if each:
                each(verdict)
    except YetiError as error:
        raise YetiError(f"{recording.name}: {error}") from None
    hazards.update((hazard.alarm_scan, hazard) for hazard in detector.finish())
    if has_distance(recording):
        return list(hazards.values())
    return [replace(hazard, width_m=None, crossing_deg=None) for hazard in hazards.values()]
