"""The labels by language models, and how well each kind of label finds people's links."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_text
from paper_repro.core.story import Sentence, Story
from paper_repro.paper.labels import COULD, MUST, label_sentences, overlaps
from paper_repro.study.evaluation.results import ROOT, read_frame
from paper_repro.study.evaluation.significance import SEED, estimate
from paper_repro.study.people.labels import Label, read_labels

_TRAINING_LABELS = ROOT / "training" / "sentence-labels"
_LINKED_LABELS = ROOT / "training" / "linked-stories-v1.csv"


def model_labels(stories: Sequence[Story]) -> list[Label]:
    """Only the training stories of `cnn-2007` have any."""
    return read_labels(_TRAINING_LABELS, stories, some=True)


def unmatched_highlights(stories: Sequence[Story], must: float) -> int:
    """Those for which word overlap finds no sentence of label 1."""
    return sum(max(shares) < must for story in stories for shares in overlaps(story))


def link_recall(path: Path, must: float, could: float) -> pd.DataFrame | None:
    """Of the sentences that people linked to a highlight, the share that each labeller marks.

    The lead marks as many sentences as the models do, from the top.
    """
    votes, rows = read_frame(_LINKED_LABELS).groupby("story").labels.agg(list), []
    for story, linked in _read_links(path):
        if story.id not in votes:
            continue
        given = zip(*(map(int, each.split()) for each in votes[story.id]), strict=True)
        models = [sum(each) // len(each) for each in given]
        if len(models) != len(story.sentences):
            raise HighlightsError(f"{path}: {story.id} has other sentences than were labelled.")
        overlap = label_sentences(story, must, could)
        lead = sorted(models)  # The same labels, with the strongest at the top.
        for name, labels in (("overlap", overlap), ("models", models), ("lead", lead)):
            for level, most in (("1", MUST), ("1 or 2", COULD)):
                marked = {index for index, label in enumerate(labels) if label <= most}
                rows.append((name, level, len(marked), len(marked & linked), len(linked)))
    counts = pd.DataFrame(rows, columns=["labels", "level", "marked", "found", "linked"])
    summary: list[dict[str, Any]] = []
    for (name, level), own in counts.groupby(["labels", "level"], sort=False):
        recall = estimate(own.found, SEED, per=own.linked)
        row = {"labels": name, "level": level, "stories": len(own), "marked": own.marked.mean()}
        summary.append(row | recall._asdict())
    return pd.DataFrame(summary) if summary else None


def _read_links(path: Path) -> list[tuple[Story, set[int]]]:
    found = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            sentences = tuple(Sentence(text, 0) for text in row["sentences"])
            story = Story(row["id"], "", sentences, None, (tuple(row["highlights"]),))
            found.append((story, {index for link in row["links"] for index in link["sentences"]}))
        except (ValueError, KeyError, TypeError) as error:
            raise HighlightsError(f"{path}, line {number}: not an alignment ({error!r}).") from None
    return [(story, linked) for story, linked in found if linked]
