"""Label tables: which scans of which file lie over a target."""

import csv
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, fields
from pathlib import Path, PureWindowsPath

from yeti_core.errors import YetiError

_REQUIRED = ("file", "kind", "first_scan", "last_scan")
# The optional columns, and the largest value that each can hold.
_SIZES = {"width_m": 1000.0, "depth_m": 1000.0, "crossing_deg": 90.0}
_MAX_BYTES = 50_000_000


@dataclass(frozen=True)
class Label:
    """A target under scans `first_scan` to `last_scan` inclusive, with its sizes if known."""

    file: str
    kind: str
    first_scan: int
    last_scan: int
    width_m: float | None = None
    depth_m: float | None = None
    crossing_deg: float | None = None

    def names(self, file: str) -> bool:
        """Whether the label is for this file, whatever the folder, letter case or extension."""
        ours = PureWindowsPath(self.file.casefold()).name
        theirs = PureWindowsPath(file.casefold())
        return ours in (theirs.name, theirs.stem)


def read_labels(path: Path) -> list[Label]:
    """Read a table as a spreadsheet saves it: any common separator, title rows, empty rows."""
    if path.stat().st_size > _MAX_BYTES:
        raise YetiError(f"{path}: over {_MAX_BYTES // 10**6} MB, so not a label table")
    try:
        rows = list(_rows(path.read_text(encoding="utf-8-sig").splitlines()))
    except UnicodeDecodeError:
        raise YetiError(f"{path}: not UTF-8 text; save it as CSV UTF-8") from None
    except (ValueError, csv.Error) as error:
        raise YetiError(f"{path}: {error}") from None
    labels = []
    for line, row in rows:
        try:
            labels.append(_label(row))
        except ValueError as error:
            raise YetiError(f"{path}, line {line}: {error}") from None
    return list(dict.fromkeys(labels))


def write_labels(path: Path, labels: Iterable[Label]) -> None:
    """Write a new table."""
    with path.open("x", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(column.name for column in fields(Label))
        writer.writerows(map(astuple, labels))


def _rows(lines: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, with their line numbers."""
    for top, line in enumerate(lines):
        for separator in ",;\t|":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            header = [re.sub(r"[\s-]+", "_", cell.strip().casefold()) for cell in cells]
            if not set(_REQUIRED) <= set(header):
                continue
            if twice := [name for name in (*_REQUIRED, *_SIZES) if header.count(name) > 1]:
                raise ValueError(f"the column {twice[0]} stands twice")
            body = csv.reader(lines[top + 1 :], delimiter=separator, skipinitialspace=True)
            for raw in body:
                row = [cell.strip() for cell in raw]
                number = top + 1 + body.line_num
                if any(row[len(header) :]):
                    raise ValueError(f"line {number} has more cells than the header")
                if any(row) and raw != cells:
                    yield number, dict(zip(header, row, strict=False))
            return
    raise ValueError(f"no header row with the columns {', '.join(_REQUIRED)}")


def _label(row: dict[str, str]) -> Label:
    if missing := [name for name in _REQUIRED if not row.get(name)]:
        raise ValueError(f"{missing[0]} is empty")
    first, last = _scan_number(row, "first_scan"), _scan_number(row, "last_scan")
    if last < first:
        raise ValueError(f"last_scan {last} is before first_scan {first}")
    sizes = {name: _size(name, row[name]) for name in _SIZES if row.get(name)}
    return Label(row["file"], row["kind"].casefold(), first, last, **sizes)


def _scan_number(row: dict[str, str], name: str) -> int:
    # Scan numbers are whole, so 1,234 and 1.234 can only be thousands, and 12.0 only twelve.
    if whole := re.fullmatch(r"(\d+|[1-9]\d{0,2}(?:[,.'\s]\d{3})+)(?:[.,]00?)?", row[name]):
        return int(re.sub(r"\D", "", whole[1]))
    raise ValueError(f"{name} is {row[name]!r}, not a scan number")


def _size(name: str, text: str) -> float:
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 < value <= _SIZES[name]:
        raise ValueError(f"{name} is {text!r}, not a number above 0 and up to {_SIZES[name]:g}")
    return value
