"""Routes as CSV files: a header that names `lat` and `lon`, then one waypoint a row."""

import codecs
import csv
from pathlib import Path

from yeti_core.errors import YetiError
from yeti_core.guidance.geodesy import Waypoint
from yeti_core.guidance.route import Route

_HEADINGS = ({"lat", "latitude"}, {"lon", "long", "lng", "longitude"})


def read_route(path: Path) -> Route:
    raw = path.read_bytes()
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Only numbers are read, so a name in another encoding does no harm.
    lines = raw.decode("utf-16" if wide else "utf-8-sig", errors="replace").splitlines()
    try:
        return Route(_waypoints(lines))
    except (YetiError, csv.Error) as error:
        raise YetiError(f"{path}: {error}") from None


def _waypoints(lines: list[str]) -> list[Waypoint]:
    first, delimiter, width, (lat, lon) = _header(lines)
    rows = csv.reader(lines[first:], delimiter=delimiter, skipinitialspace=True)
    waypoints = []
    for row in rows:
        # The space tells a comment from a spreadsheet's #REF!, which is a lost waypoint.
        if not "".join(row).strip() or row[0].startswith("# "):
            continue
        try:
            # Decimal commas in a comma-separated file would otherwise read as whole degrees.
            if "".join(row[width:]).strip():
                raise YetiError("there are more columns than headings")
            waypoints.append(Waypoint(_degrees(row, lat), _degrees(row, lon)))
        except YetiError as error:
            raise YetiError(f"line {first + rows.line_num}: {error}") from None
    return waypoints


def _header(lines: list[str]) -> tuple[int, str, int, list[int]]:
    """The header's line number, delimiter and width, and the columns of latitude and longitude."""
    for number, line in enumerate(lines, 1):
        for delimiter in ",;\t":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            names = [cell.strip().lower() for cell in cells]
            columns = [[i for i, name in enumerate(names) if name in each] for each in _HEADINGS]
            if all(len(found) == 1 for found in columns):
                return number, delimiter, len(cells), [found[0] for found in columns]
    raise YetiError("a route is a CSV file whose header names one lat and one lon column")


def _degrees(row: list[str], column: int) -> float:
    cell = row[column] if column < len(row) else ""
    try:
        return float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise YetiError(f"{cell!r} is not a number of degrees") from None
