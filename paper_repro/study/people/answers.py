"""Saved forms, as they come back through mail and spreadsheets."""

import io
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_text
from paper_repro.reading.sheets import read_sheet

KEY_FILE = "key.csv"
# Mail programs and editors add ".txt".
_SHEETS = (".csv", ".tsv", ".csv.txt", ".tsv.txt")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_ARCHIVES = (".zip", ".7z", ".rar", ".gz", ".tgz", ".tar")


class Answer(NamedTuple):
    file: Path
    row: int
    cells: dict[str, str]

    @property
    def where(self) -> str:
        return f"{self.file}, row {self.row}"

    def fault(self, message: str) -> HighlightsError:
        return HighlightsError(f"{self.where}: {message}.")

    def name(self, column: str) -> str:
        """Whatever spaces and invisible marks a keyboard or a mail program put in it."""
        text = unicodedata.normalize("NFKC", self.cells[column])
        return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())

    def number(self, column: str, allowed: range) -> int:
        found = re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", self.cells[column], re.ASCII)
        if not found or int(found[1]) not in allowed:
            wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
            raise self.fault(f"`{column}` must be {wanted}, not {self.cells[column]!r}")
        return int(found[1])


def read_answers(folder: Path, form: str, columns: Sequence[str]) -> Iterator[Answer]:
    """The rows of every sheet in the folder, trimmed and in lower case."""
    files = [
        p for p in sorted(folder.rglob("*")) if p.is_file() and not p.name.startswith((".", "~$"))
    ]
    sheets = [
        p
        for p in files
        if p.name.lower().endswith(_SHEETS) and not p.name.lower().startswith(KEY_FILE)
    ]
    for path in (p for p in files if not p.name.lower().endswith(_SHEETS)):
        if path.suffix.lower() in _WORKBOOKS and not path.with_suffix(".csv").exists():
            raise HighlightsError(f"{path}: a workbook cannot be read. Save it as CSV (UTF-8).")
        if path.suffix.lower() in _ARCHIVES:
            raise HighlightsError(
                f"{path}: an archive cannot be read. Unpack it, and move it away."
            )
        if path.suffix.lower() not in (*_WORKBOOKS, ".html"):
            print(f"Warning: {path} is not a saved form (.csv), and was not read.", file=sys.stderr)
    if not sheets:
        raise HighlightsError(f"{folder}: holds no saved forms (.csv).")
    for path in sheets:
        yield from read_form(path, form, columns)


def read_form(path: Path, form: str, columns: Sequence[str]) -> Iterator[Answer]:
    for row in read_sheet(io.StringIO(read_text(path), newline=""), path, ["format", *columns]):
        answer = Answer(path, row.number, {k: v.strip().casefold() for k, v in row.cells.items()})
        if row.fault:
            raise answer.fault(row.fault)
        if answer.cells["format"] != form:
            raise answer.fault(
                f"its format is {answer.cells['format']!r}, and this release reads {form}"
            )
        yield answer


def refuse_repeat(
    seen: dict[tuple[object, ...], Answer], key: tuple[object, ...], answer: Answer
) -> None:
    if (first := seen.setdefault(key, answer)) is not answer:
        raise answer.fault(f"already answered in {first.where}. Was a file sent twice? Keep one")
