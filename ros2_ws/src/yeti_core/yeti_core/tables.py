"""Tables as spreadsheets and editors save them."""

import csv
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from yeti_core.errors import YetiError

_MAX_BYTES = 50_000_000
_MAX_TITLE_LINES = 100


def read_table(
    path: Path, required: Mapping[str, Collection[str]], optional: Collection[str] = ()
) -> list[tuple[int, dict[str, str]]]:
    """Each row's line number and cells, by column name. `required` gives each name's synonyms.

    The header may lie under a title and use any letter case. Commas, semicolons, tabs or bars
    separate the cells. Empty rows, `# ` comments and unknown columns are passed over.
    """
    if path.stat().st_size > _MAX_BYTES:
        raise YetiError(f"{path}: a table can be {_MAX_BYTES // 10**6} MB at most")
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    names = {word: name for name, words in required.items() for word in (name, *words)}
    names |= {name: name for name in optional}
    try:
        for top, line in enumerate(lines[:_MAX_TITLE_LINES], 1):
            for separator in ",;\t|":
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                header = [names.get(re.sub(r"[\s-]+", "_", c.strip().casefold())) for c in cells]
                if set(required) <= set(header):
                    return list(_rows(path, lines, top, separator, header))
    except csv.Error as error:
        raise YetiError(f"{path}: {error}") from None
    raise YetiError(f"{path}: no header names the columns {', '.join(required)}, in UTF-8 text")


@contextmanager
def at_line(path: Path, number: int) -> Iterator[None]:
    """Adds the file and the line to any complaint about a row."""
    try:
        yield
    except YetiError as error:
        raise YetiError(f"{path}: line {number}: {error}") from None


def number_in(row: Mapping[str, str], name: str) -> float:
    """A cell's number, written with a decimal point or a decimal comma."""
    try:
        return float(row[name].replace(",", ".").replace("−", "-"))
    except ValueError:
        raise YetiError(f"{name} is {row[name]!r}, not a number") from None


def _rows(
    path: Path, lines: list[str], top: int, separator: str, header: list[str | None]
) -> Iterator[tuple[int, dict[str, str]]]:
    if twice := [name for name in header if name and header.count(name) > 1]:
        raise YetiError(f"{path}: two columns are headed {twice[0]}")
    rows = csv.reader(lines[top:], delimiter=separator, skipinitialspace=True)
    for raw in rows:
        number, cells = top + rows.line_num, [cell.strip() for cell in raw]
        # The space tells a comment from a spreadsheet's #REF!, which is a lost row.
        if not any(cells) or cells[0].startswith("# ") or lines[number - 1] == lines[top - 1]:
            continue
        # Decimal commas in a comma-separated file would otherwise shift every later cell.
        if any(cells[len(header) :]):
            raise YetiError(f"{path}: line {number}: there are more columns than headings")
        cells += [""] * len(header)
        yield number, {name: cell for name, cell in zip(header, cells, strict=False) if name}
