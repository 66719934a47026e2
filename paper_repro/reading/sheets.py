"""CSV as spreadsheets save it: any common separator, any letter case, a title on top."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from paper_repro.core.errors import HighlightsError

_SEPARATORS = ",;\t|"
_COLUMN_NAME = re.compile(r"(\w[\w.:/#()-]*( [\w.:/#()-]+){0,2})?")
_LINES_ABOVE_HEADER = 20
_LARGEST_CELL = 1 << 26


class NoHeader(HighlightsError):
    """A column is missing. The caller knows how a user can name another."""


class Row(NamedTuple):
    """`cells` are keyed by lower-case column name. `fault` says why they cannot be trusted."""

    number: int
    cells: dict[str, str]
    fault: str | None = None


def read_sheet(lines: Iterable[str], name: object, required: Sequence[str]) -> Iterator[Row]:
    """The rows that are not empty, numbered as a spreadsheet numbers them."""
    csv.field_size_limit(max(csv.field_size_limit(), _LARGEST_CELL))
    stream, taken = iter(lines), list[str]()
    number, separator, names = _find_header(stream, required, name)

    def noted() -> Iterator[str]:
        for line in stream:
            taken.append(line)
            yield line

    rows = csv.reader(noted(), delimiter=separator, skipinitialspace=True, strict=True)
    above = number
    while True:
        number, first = number + 1, above + rows.line_num + 1
        taken.clear()
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            if separator != "\t" or len(taken) > 1:
                lost = f"lines {first} to {above + rows.line_num} were not read"
                yield Row(number, {}, f"broken CSV, probably an unclosed quote ({error}): {lost}")
                continue
            cells = taken[0].rstrip("\r\n").split("\t")  # Between tabs, a quote can be text.
        if any(cell.strip() for cell in cells[len(names) :]):
            fault = f"more cells than columns: put quotes round a cell with {separator!r} in it"
            if len(taken) > 1:
                fault += f" (lines {first} to {above + rows.line_num} were not read)"
            yield Row(number, {}, fault)
        elif any(cell.strip() for cell in cells):
            padded = [*cells, *[""] * len(names)]
            yield Row(number, dict(zip(names, padded, strict=False)))


def is_sheet(text: str, column: str) -> bool:
    """Whether the top of a text is a table: a row of short names, and a row as wide below it."""
    for separator in _SEPARATORS:
        try:
            rows = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator)
            top = list(islice(filter(any, rows), _LINES_ABOVE_HEADER))
        except csv.Error:
            continue
        for number, (header, below) in enumerate(zip(top, top[1:], strict=False)):
            named = column.lower() in (cell.strip().lower() for cell in header)
            if named and (header == [column] if len(header) == 1 else len(below) >= len(header)):
                return True
            names = len(header) > 1 and all(map(_COLUMN_NAME.fullmatch, header))
            if names and number < 3 and len(below) == len(header):
                return True
    return False


def _find_header(
    lines: Iterator[str], required: Sequence[str], name: object
) -> tuple[int, str, list[str]]:
    wanted = {column.strip().lower() for column in required}
    first = ""
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        first = first or line.strip()[:80]
        for separator in _SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            names = [cell.strip().lower() for cell in cells]
            if wanted <= set(names):
                if twice := sorted({each for each in names if each and names.count(each) > 1}):
                    raise HighlightsError(f"{name}, row {number}: two columns are `{twice[0]}`.")
                return number, separator, names
    found = f"The file starts with {first!r}." if first else "The file is empty."
    raise NoHeader(f"{name}: no header row has the columns {', '.join(required)}. {found}")
