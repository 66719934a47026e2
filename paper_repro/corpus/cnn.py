"""The study's CNN stories: the committed ids, taken from a folder or from the Hugging Face hub."""

import csv
import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_text, write_text
from paper_repro.core.story import Record, Story
from paper_repro.core.words import words
from paper_repro.corpus.names import CONFIRM, MAIN, MODERN
from paper_repro.corpus.paragraphs import find_breaks, store_breaks, with_paragraphs
from paper_repro.corpus.splits import draw_confirming, split_2007, split_2015
from paper_repro.reading.cleaning import clean
from paper_repro.reading.fields import Failure
from paper_repro.reading.records import read_records, without_failures
from paper_repro.reading.sentences import SPLITTER, fit_splitter

_IDS = Path(__file__).with_name("ids.csv")
_LINE_ENDS = (".", "!", "?", "'", "`", '"', "’", "”", ")")


class Listed(NamedTuple):
    corpus: str
    split: str
    id: str
    digest: str


def listed_stories(limit: int | None = None) -> list[Listed]:
    groups: dict[tuple[str, str], list[Listed]] = {}
    for row in list(csv.reader(read_text(_IDS).splitlines()))[1:]:
        groups.setdefault((row[0], row[1]), []).append(Listed(*row))
    return [entry for group in groups.values() for entry in group[:limit]]


def local_sources(folder: Path) -> list[Path]:
    """Files of records first, because a `.story` folder beside them may be only an excerpt."""
    if not folder.is_dir():
        raise HighlightsError(f"{folder}: no such folder.")
    homes = (folder / "cnn", folder / "3.0.0", folder, folder / "cnn-more")
    patterns = ("*.jsonl", "*.parquet", "*.tgz", "stories")
    found = [path for pattern in patterns for home in homes for path in sorted(home.glob(pattern))]
    found += [folder] if any(folder.glob("*.story")) else []
    if not found:
        raise HighlightsError(
            f"{folder}: no CNN stories. Expected cnn/train.jsonl, the hub's Parquet files, "
            "cnn_stories.tgz or a folder of .story files."
        )
    return found


def select(sources: Sequence[Path], listed: Sequence[Listed]) -> dict[Listed, Story]:
    """The listed stories, cleaned. A corpus other than `cnn-2007` may be absent, as a whole."""
    found = find(sources, {entry.id for entry in listed})
    needed = {MAIN} | {entry.corpus for entry in listed if entry.id in found}
    listed = [entry for entry in listed if entry.corpus in needed]
    if missing := [entry for entry in listed if entry.id not in found]:
        raise HighlightsError(
            f"{', '.join(map(str, sources))}: {len(missing)} of the study's stories are missing, "
            f"first {missing[0].id} ({missing[0].corpus}, {missing[0].split}). "
            "For stories of your own, use CORPUS= in place of DATA=."
        )
    return {entry: with_paragraphs(clean(found[entry.id])) for entry in listed}


def find(sources: Sequence[Path], wanted: set[str]) -> dict[str, Record]:
    found: dict[str, Record] = {}
    for source in sources:
        if len(found) == len(wanted):
            break
        for record in _normalised(read_records(source), wanted):
            found.setdefault(record.id, record)
    return found


def digest(story: Story) -> str:
    lines = [story.text, *(line for reference in story.references for line in reference)]
    return hashlib.sha256(" ".join(words(" ".join(lines))).encode()).hexdigest()[:12]


def rewrite_lists(folder: Path) -> None:
    """Draw the splits, refit the splitter and store the ids. Needed after a change to cleaning.

    Without `cnn-more/` in the folder, `cnn-confirm` and the paragraphs stay as they are.
    """

    def read(pattern: str) -> list[Record]:
        return [
            r for path in sorted(folder.glob(pattern)) for r in without_failures(read_records(path))
        ]

    train, validation, test = (
        list(without_failures(read_records(folder / "cnn" / f"{name}.jsonl")))
        for name in ("train", "validation", "test")
    )
    corpora = {MAIN: split_2007(train), MODERN: split_2015(validation, test)}
    texts = (record.article for splits in corpora.values() for record in splits.train)
    fit_splitter(texts, SPLITTER)
    if more := read("cnn-more/train-*.parquet"):
        files = folder.glob("model-labelled/*.jsonl")
        labelled = {
            json.loads(row)["id"] for file in files for row in file.read_bytes().splitlines()
        }
        in_use = [*train, *validation, *test, *(r for r in more if r.id in labelled)]
        corpora[CONFIRM] = draw_confirming(more, in_use)
    records = {
        (name, split, record.id): _hub_form(record)
        for name, splits in corpora.items()
        for split, each in splits._asdict().items()
        for record in each
    }
    rows = [Listed(*key, digest(clean(record))) for key, record in records.items()]
    rows += [entry for entry in listed_stories() if entry.corpus not in corpora]
    write_text(_IDS, "".join(",".join(r) + "\n" for r in [Listed._fields, *rows]))
    if more:
        broken = {r.id: r.article for r in [*more, *read("cnn-more/study-paragraphs.parquet")]}
        store_breaks({r.id: find_breaks(r.article, broken.get(r.id, "")) for r in records.values()})


def _normalised(items: Iterable[Record | Failure], wanted: set[str]) -> Iterator[Record]:
    for record in without_failures(items):
        name = Path(record.id).stem if record.layout == "story" else record.id
        if name in wanted:
            yield _hub_form(record._replace(id=name))


def _hub_form(record: Record) -> Record:
    """One paragraph, and highlights without `NEW:` or a final stop, whatever the source."""
    article = record.article
    if record.layout == "story" or "\n" in article:
        lines = filter(None, map(str.strip, article.split("\n")))
        article = " ".join(line if line.endswith(_LINE_ENDS) else line + " ." for line in lines)
    highlights = (re.sub(r"^\s*NEW: *| *\.$", "", line) for line in record.highlights)
    return Record(record.id, article, None, tuple(highlights), "story")
