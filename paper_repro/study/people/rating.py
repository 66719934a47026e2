"""The rating study: who sees what, the key that undoes the blinding, and the returned ratings."""

import csv
import hashlib
import io
import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import write_text
from paper_repro.study.people.answers import Answer, read_answers, read_form, refuse_repeat

FORMAT, _KEY_FORMAT = "ratings-v1", "key-v1"
COLUMNS = ("rater", "item", "question", "rating")
QUESTIONS = {
    "grammaticality": ("How fluent and grammatical are they?", "not at all", "perfectly"),
    "informativeness": ("How well do they cover the article's main topics?", "not at all", "fully"),
    "verbosity": ("How wordy or repetitive are they?", "not at all", "very"),
}
_STRAIGHT = str.maketrans("“”‘’`", "\"\"'''")


class Item(NamedTuple):
    story: str
    system: str
    lines: tuple[str, ...]

    @property
    def code(self) -> str:
        """It follows the text, so ratings stay true when a system's output changes."""
        return "i" + hashlib.sha256(repr(tuple(self)).encode()).hexdigest()[:10]


def blind(line: str) -> str:
    """One typography for every system: CNN's highlights have no final stop, and ours have."""
    line = " ".join(line.translate(_STRAIGHT).replace("''", '"').split())
    line = re.sub(r" ?(?:--+|[—–]) ?", " -- ", re.sub(r"^NEW: ?", "", line))
    line = re.sub(r""" ?\.+(?=["')]*$)""", "", line)
    return line[:1].upper() + line[1:]


def latin_square(stories: int, systems: int, raters: int, seed: int) -> list[list[tuple[int, int]]]:
    """For each rater, every story once as (story, system), in an order of the rater's own."""
    shuffler = random.Random(seed)
    return [
        shuffler.sample([(story, (story + rater) % systems) for story in range(stories)], stories)
        for rater in range(raters)
    ]


def write_key(path: Path, items: Sequence[Item]) -> None:
    """Adds to the key, because forms of an earlier draw may still be out."""
    key = read_key(path) if path.exists() else {}
    key |= {item.code: (f"id:{item.story}".casefold(), item.system) for item in items}
    text = io.StringIO()
    rows = [(_KEY_FORMAT, code, *entry) for code, entry in sorted(key.items())]
    csv.writer(text, lineterminator="\n").writerows([("format", "item", "story", "system"), *rows])
    write_text(path, text.getvalue())


def read_key(path: Path) -> dict[str, tuple[str, str]]:
    rows = read_form(path, _KEY_FORMAT, ("item", "story", "system"))
    return {row.cells["item"]: (row.cells["story"], row.cells["system"]) for row in rows}


def read_ratings(folder: Path, key: dict[str, tuple[str, str]]) -> pd.DataFrame:
    """A row for each question that was asked. One that was not answered has no rating."""
    rows, seen = [], dict[tuple[object, ...], Answer]()
    for answer in read_answers(folder, FORMAT, COLUMNS):
        rater, item, question, rating = map(answer.name, COLUMNS)
        if item not in key:
            raise answer.fault(f"the item {item!r} is not in the key")
        if question not in QUESTIONS:
            raise answer.fault(f"the question {question!r} is none of {', '.join(QUESTIONS)}")
        if not rater:
            raise answer.fault("the rater is missing")
        refuse_repeat(seen, (rater, item, question), answer)
        story, system = key[item]
        value = answer.number("rating", range(1, 8)) if rating else None
        rows.append((rater, story.removeprefix("id:"), system, question, value))
    frame = pd.DataFrame(rows, columns=["rater", "story", "system", "question", "rating"])
    if frame.rating.isna().all():
        raise HighlightsError(f"{folder}: no question has an answer in these files.")
    return frame.sort_values(["rater", "story", "question"], ignore_index=True)
