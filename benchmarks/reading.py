"""How well real pages are read, and how the time to read grows with a text's length.

Usage: python -m benchmarks.reading DIR, where DIR holds `pages.tar.xz` and `articles.jsonl`.
"""

import json
import sys
import tarfile
import time
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

from paper_repro import HighlightsError, highlight
from paper_repro.core.files import decode
from paper_repro.core.words import words
from paper_repro.reading.cleaning import clean
from paper_repro.reading.pages import read_html

_OPENING_WORDS = 20
_PIECES = {
    "prose": "The mayor said that the bridge was safe. ",
    "no stops": "Ann Lee and ",
    "short lines": "Police said that\n",
    "initials": "U.S. Dr. A. ",
    "brackets": "The (vote [1] “fell ",
    "dashes": "OSLO, Norway — ",
    "line breaks": "It fell <b>again</b>.<br>",
    "inline tags": "It <span class=a>fell</span> 10<sup>6</sup> <br> ",
    "paragraphs": "<p>The mayor said that the <a href=/b>bridge</a> was safe.</p>",
}
_REPEATS = (1000, 8000)


def measure_pages(folder: Path) -> None:
    rows = map(json.loads, (folder / "articles.jsonl").read_bytes().splitlines())
    bodies = {row["id"]: words(row["article"]) for row in rows}
    lines = outside = lost = 0
    with tarfile.open(folder / "pages.tar.xz") as archive:
        for member in archive:
            if stream := archive.extractfile(member):
                body = bodies[Path(member.name).stem]
                result = highlight(page := decode(stream.read(), member.name))
                lines += len(result)
                outside += sum(not _is_in(words(line.sentence), body) for line in result)
                story = clean(read_html(page, member.name))
                lost += not _is_in(body[:_OPENING_WORDS], words(story.text))
    print(f"{outside} of {lines} lines are from outside the marked body.")
    print(f"{lost} of {len(bodies)} pages lose their opening.")


def measure_growth() -> None:
    print(f"Seconds for a piece repeated {_REPEATS[0]:,} and {_REPEATS[1]:,} times:")
    for name, piece in _PIECES.items():
        print(f"  {name}:", *(f"{_seconds(piece * repeats):.2f}" for repeats in _REPEATS))
    page = "<html><body><article>"
    for name in ("inline tags", "paragraphs"):
        times = (_seconds(page + _PIECES[name] * repeats) for repeats in _REPEATS)
        print(f"  {name}, in a page:", *(f"{seconds:.2f}" for seconds in times))
    links = page + '<a href="/news/one-more-story">More</a>' * 230_000
    print(f"A page of 230,000 links: {_seconds(links):.2f}")


def _is_in(part: list[str], whole: list[str]) -> bool:
    """Most of its words, in runs of three or more."""
    runs = SequenceMatcher(None, part, whole, autojunk=False).get_matching_blocks()
    return 2 * sum(run.size for run in runs if run.size >= 3) >= len(part)


def _seconds(text: str) -> float:
    """To highlights, or to a refusal."""
    started = time.process_time()
    with suppress(HighlightsError):
        highlight(text)
    return time.process_time() - started


if __name__ == "__main__":
    measure_pages(Path(sys.argv[1]))
    measure_growth()
