"""GSSI's DZG side file: NMEA sentences, each tagged by a `$GSSIS,<scan>,<time>` line before it."""

import re
from collections.abc import Mapping
from pathlib import Path

from yeti_core.nmea import format_gga, parse_gga
from yeti_core.records import Fix

_TAG = re.compile(r"\$GSSIS,(\d{1,12}),")


def read_dzg(path: Path, scans: int) -> dict[int, Fix]:
    """The valid fixes of the first `scans` scans. Damaged lines are passed over."""
    fixes: dict[int, Fix] = {}
    scan = None
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for line in lines:
            if tag := _TAG.search(line):
                scan = int(tag[1])
            elif scan is not None and "GGA" in line:
                if scan < scans and (fix := parse_gga(line)):
                    fixes.setdefault(scan, fix)
                # A tag serves one GGA, so a damaged tag cannot move its fix to an earlier scan.
                scan = None
    return fixes


def write_dzg(path: Path, fixes: Mapping[int, Fix], scans_per_s: float) -> None:
    """Write `fixes`, timed from midnight UTC at scan 0."""
    with path.open("x", encoding="ascii") as file:
        for scan, fix in sorted(fixes.items()):
            file.write(f"$GSSIS,{scan},-1\n{format_gga(fix, scan / scans_per_s)}\n\n")
