"""`yeti detect`."""

import csv
import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

from yeti_cli.lines.inputs import check_output, open_lines
from yeti_core.detect.classes import Limits
from yeti_core.detect.model import Model, load_model
from yeti_core.detect.run import detect
from yeti_core.files.recording import Recording
from yeti_core.parallel import progress
from yeti_core.records import UNSEEN, Hazard, Verdict

# How each known part of a hazard is put in words.
_WORDS = {
    "first_scan": "scans {first_scan} to {last_scan}",
    "width_m": "{width_m:.1f} m wide ({width_class} than the limit)",
    "depth_m": "bridge {depth_m:.1f} m",
    "sag_m": "sag {sag_m:.1f} m",
    "crossing_deg": "crossed at {crossing_deg:.0f}° ({angle_class})",
    "lat": "at {lat:.6f}, {lon:.6f}",
}


def detect_files(
    paths: Sequence[Path],
    model_path: Path | None,
    scores: Path | None,
    limits: Limits,
    *,
    as_json: bool,
) -> None:
    model = load_model(model_path)
    if scores:
        check_output(scores, [*paths, model_path])
    recordings = open_lines(paths, model)
    with ExitStack() as stack:
        write = None
        if scores:
            file = stack.enter_context(scores.open("w", newline="", encoding="utf-8"))
            write = csv.writer(file).writerow
            write(("file", "scan", "kind", "score"))
        results = [
            _result(line, model, limits, write) for line in progress(recordings, "detecting")
        ]
    if as_json:
        print(json.dumps(results, indent=2))
    else:
        print(*map(_in_words, results), sep="\n")


def _result(
    recording: Recording, model: Model, limits: Limits, write: Callable[[Any], object] | None
) -> dict[str, Any]:
    # A spreadsheet would run a name like =A1.DZT as a formula.
    cell = f"./{recording.name}" if recording.name.startswith(tuple("=+-@\t\r")) else recording.name
    unseen = 0

    def note(verdict: Verdict) -> None:
        nonlocal unseen
        unseen += verdict.kind == UNSEEN
        if write:
            write((cell, verdict.scan, verdict.kind, verdict.score))

    hazards = [_fields(hazard, limits) for hazard in detect(recording, model, note)]
    return {"file": recording.name, "scans": recording.scans, "unseen": unseen, "hazards": hazards}


def _fields(hazard: Hazard, limits: Limits) -> dict[str, Any]:
    fields = asdict(hazard)
    del fields["edge_m"]
    classes = {"width_class": limits.width_class(hazard), "angle_class": limits.angle_class(hazard)}
    return fields | classes


def _in_words(result: dict[str, Any]) -> str:
    count = len(result["hazards"])
    found = f"{count or 'no'} hazard{'s' * (count != 1)} found"
    lines = [f"{result['file']}: {result['scans']} scans, {result['unseen']} unseen, {found}"]
    for hazard in result["hazards"]:
        known = [words.format(**hazard) for key, words in _WORDS.items() if hazard[key] is not None]
        lines.append(
            ", ".join([f"  {hazard['kind']}: alarm at scan {hazard['alarm_scan']}", *known])
        )
    return "\n".join(lines)
