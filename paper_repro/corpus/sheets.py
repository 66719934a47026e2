"""CSV as spreadsheets save it: any common separator, any letter case, a title on top."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from paper_repro.errors import HighlightsError
from paper_repro.files import open_text

_LINES_ABOVE_HEADER = 20
_LARGEST_CELL = 1 << 26


class Row(NamedTuple):
    """`cells` are keyed by lower-case column name. `fault` says why they cannot be trusted."""

    number: int
    cells: dict[str, str]
    fault: str | None = None


def read_sheet(path: Path, required: Sequence[str]) -> Iterator[Row]:
    """The rows that are not empty, numbered as a spreadsheet numbers them."""
    csv.field_size_limit(max(csv.field_size_limit(), _LARGEST_CELL))
    with open_text(path, newline="") as stream:
        number, separator, names = _find_header(stream, required, path)
        rows = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
        above = number
        while True:
            number, first = number + 1, above + rows.line_num + 1
            try:
                cells = next(rows)
            except StopIteration:
                return
            except csv.Error as error:
                lost = f"lines {first} to {above + rows.line_num} were not read"
                yield Row(number, {}, f"broken CSV, probably an unclosed quote ({error}): {lost}")
                continue
            if any(cell.strip() for cell in cells[len(names) :]):
                fault = f"more cells than columns: put quotes round a cell with {separator!r} in it"
                last = above + rows.line_num
                yield Row(
                    number, {}, fault + f" (lines {first} to {last} were not read)" * (last > first)
                )
            elif any(cell.strip() for cell in cells):
                padded = [*cells, *[""] * len(names)]
                yield Row(number, dict(zip(names, padded, strict=False)))


def _find_header(stream: TextIO, required: Sequence[str], path: Path) -> tuple[int, str, list[str]]:
    wanted = {name.strip().lower() for name in required}
    first = ""
    for number, line in enumerate(islice(stream, _LINES_ABOVE_HEADER), 1):
        first = first or line.strip()[:80]
        for separator in ",;\t|":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            names = [cell.strip().lower() for cell in cells]
            if wanted <= set(names):
                if twice := sorted({name for name in names if name and names.count(name) > 1}):
                    raise HighlightsError(f"{path}, row {number}: two columns are `{twice[0]}`.")
                return number, separator, names
    found = f"The file starts with {first!r}." if first else "The file is empty."
    raise HighlightsError(f"{path}: no header row has the columns {', '.join(required)}. {found}")
