"""GSSI's DZT radar file. docs/files.md lists the fields and their traps."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yeti_core.errors import YetiError
from yeti_core.files.dzg import read_dzg, write_dzg
from yeti_core.files.recording import Recording
from yeti_core.records import Fix, RadarSettings

_BLOCK = 1024
_FIELDS = {
    "tag": ("<u2", 0),
    "data": ("<u2", 2),
    "samples": ("<u2", 4),
    "bits": ("<u2", 6),
    "zero": ("<u2", 8),
    "scans_per_s": ("<f4", 10),
    "scans_per_m": ("<f4", 14),
    "window_ns": ("<f4", 26),
    "channels": ("<u2", 52),
    "antenna": ("S14", 98),
}
_HEADER = np.dtype(
    {
        "names": list(_FIELDS),
        "formats": [kind for kind, _ in _FIELDS.values()],
        "offsets": [offset for _, offset in _FIELDS.values()],
        "itemsize": _BLOCK,
    }
)
# By bits per sample: the stored type and its zero level.
_SAMPLE_TYPES = {8: ("u1", 0x80), 16: ("<u2", 0x8000), 32: ("<i4", 0)}
# Each scan starts with a counter and a marker word.
_NOT_RADAR = 2
_MIN_SAMPLES = 8
_MAX_CHANNELS = 8
_READ_BYTES = 1 << 20

# GSSI's model numbers, for the antennas whose name does not state a frequency.
_ANTENNA_MHZ = {
    "3207": 100,
    "5106": 200,
    "50270": 270,
    "50300": 300,
    "5103": 400,
    "50400": 400,
    "3102": 500,
    "50800": 800,
    "3101": 900,
    "51600": 1600,
    "42000": 2000,
    "62000": 2000,
    "62300": 2300,
    "52600": 2600,
}


def read_dzt(path: Path) -> Recording:
    """Open a DZT file's first channel, with the fixes in the DZG file beside it."""
    with path.open("rb") as file:
        block = file.read(_BLOCK)
    if len(block) < _BLOCK:
        raise YetiError(f"{path}: not a DZT file: {len(block)} bytes is less than its header")
    header = np.frombuffer(block, _HEADER)[0]
    samples, bits, window_ns = int(header["samples"]), int(header["bits"]), header["window_ns"]
    channels = max(int(header["channels"]), 1)
    start = _BLOCK * (int(header["data"]) if header["data"] < _BLOCK else channels)
    size = path.stat().st_size
    # The tag is no guide: a real SIR-3000 file has 0x0700 where the manual has 0x00FF.
    for wrong, cause in (
        (bits not in _SAMPLE_TYPES, f"{bits} bits a sample, not 8, 16 or 32"),
        (samples < _MIN_SAMPLES, f"{samples} samples a scan"),
        (channels > _MAX_CHANNELS, f"{channels} channels"),
        (not _positive(window_ns), f"a time window of {window_ns:g} ns"),
        (not _BLOCK <= start <= size, f"data at byte {start} of {size}"),
    ):
        if wrong:
            raise YetiError(f"{path}: not a DZT file, or a damaged one: its header gives {cause}")

    stored, zero = _SAMPLE_TYPES[bits]
    scan_bytes = channels * samples * bits // 8
    scans, spare = divmod(size - start, scan_bytes)

    def traces() -> Iterator[NDArray[np.float32]]:
        batch = _READ_BYTES // scan_bytes + 1
        with path.open("rb") as file:
            file.seek(start)
            for first in range(0, scans, batch):
                raw = np.frombuffer(file.read(min(batch, scans - first) * scan_bytes), stored)
                rows = raw.reshape(-1, channels, samples)[:, 0].astype(np.float32) - zero
                rows[:, :_NOT_RADAR] = rows[:, _NOT_RADAR, None]
                yield from rows

    fixes, notes = _side_fixes(path, scans)
    if spare:
        notes.append(f"the file ends {spare} bytes into a scan; its {scans} whole scans are used")
    if channels > 1:
        notes.append(f"the first of {channels} channels is used")
    frequency_mhz = _antenna_mhz(header["antenna"].decode("latin-1"))
    return Recording(
        name=path.name,
        radar=RadarSettings(samples, float(window_ns) / samples, frequency_mhz),
        scans=scans,
        traces=traces,
        channels=channels,
        scans_per_s=_positive(header["scans_per_s"]),
        scans_per_m=_positive(header["scans_per_m"]),
        fixes=fixes,
        notes=tuple(notes),
    )


def write_dzt(path: Path, recording: Recording) -> None:
    """Write a 16-bit DZT at full scale, and a DZG if there are fixes. Nothing is overwritten."""
    radar = recording.radar
    header = np.zeros((), _HEADER)
    header[()] = (
        *(0x00FF, _BLOCK, radar.samples, 16, 0x8000),
        *(recording.scans_per_s or 0, recording.scans_per_m or 0, radar.window_ns, 1),
        f"{radar.frequency_mhz:g}MHz" if radar.frequency_mhz else "",
    )
    peak = max((float(np.abs(trace).max()) for trace in recording.traces()), default=0) or 1
    with path.open("xb") as file:
        file.write(header.tobytes())
        for number, trace in enumerate(recording.traces()):
            row = np.rint(trace * (0x7FFF / peak) + 0x8000).astype("<u2")
            row[:_NOT_RADAR] = number % 0x10000, 0
            file.write(row.tobytes())
    if recording.fixes and recording.scans_per_s:
        write_dzg(path.with_suffix(".DZG"), recording.fixes, recording.scans_per_s)


def _side_fixes(path: Path, scans: int) -> tuple[dict[int, Fix], list[str]]:
    for side in map(path.with_suffix, (".DZG", ".dzg", ".Dzg")):
        if side.is_file():
            fixes = read_dzg(side, scans)
            return fixes, [] if fixes else [f"{side.name} holds no valid fix"]
    return {}, []


def _positive(value: float) -> float | None:
    return float(value) if math.isfinite(value) and value > 0 else None


def _antenna_mhz(name: str) -> float | None:
    if stated := re.search(r"(\d+(?:\.\d+)?) ?([MG])Hz", name, re.IGNORECASE):
        return _positive(float(stated[1]) * (1000 if stated[2] in "Gg" else 1))
    model = re.search(r"\d+", name)
    return _ANTENNA_MHZ.get(model[0]) if model else None
