"""`yeti simulate`."""

from pathlib import Path
from typing import Any

import numpy as np

from yeti_core.errors import YetiError
from yeti_core.files.dzt import write_dzt
from yeti_core.files.labels import Label, write_labels
from yeti_core.parallel import progress
from yeti_core.sim.lines import ROVER_RADAR, random_line


def simulate_lines(
    folder: Path, seeds: range, crevasses: int, clear_m: float, *, any_radar: bool
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise YetiError(f"{folder}: is not empty, and nothing is overwritten")
    radar = None if any_radar else ROVER_RADAR
    labels: list[Label] = []
    distances: dict[str, Any] = {}
    for seed in progress(seeds, "simulating"):
        line = random_line(seed, crevasses=crevasses, clear_m=clear_m, radar=radar)
        write_dzt(folder / line.recording.name, line.recording)
        labels += line.labels
        distances[line.recording.name] = line.true_distance_m
    write_labels(folder / "labels.csv", labels)
    np.savez_compressed(folder / "true_distance_m.npz", **distances)
    print(f"Wrote {len(seeds)} simulated lines with {len(labels)} crevasses to {folder}.")
