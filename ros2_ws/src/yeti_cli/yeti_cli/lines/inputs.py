"""Opens and checks everything that a command reads or writes, before any work starts."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from yeti_core.detect.model import Model
from yeti_core.detect.run import check_line
from yeti_core.errors import YetiError
from yeti_core.files.dzt import read_dzt
from yeti_core.files.recording import Recording

_RADAR_SUFFIXES = (".dzt", ".dzg", ".dzx")


def open_lines(paths: Sequence[Path], model: Model) -> list[Recording]:
    """The files, named by their paths where two share a name. Notes go to standard error."""
    names = Counter(path.name for path in paths)
    recordings = [
        replace(read_dzt(path), name=str(path) if names[path.name] > 1 else path.name)
        for path in paths
    ]
    notes = [(line.name, note) for line in recordings for note in check_line(line, model)]
    for name, note in notes:
        print(f"note: {name}: {note}", file=sys.stderr)
    return recordings


def check_output(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse an output that cannot be written, or that would destroy data."""
    if not output.parent.is_dir():
        raise YetiError(f"{output}: there is no folder {output.parent}")
    if output.is_dir():
        raise YetiError(f"{output}: is a folder")
    # `--scores *.DZT` is an easy slip, and makes the first line the output.
    if output.suffix.lower() in _RADAR_SUFFIXES:
        raise YetiError(f"{output}: names a radar file, so it is not overwritten")
    if output.exists() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise YetiError(f"{output}: is also an input, so it is not overwritten")
