"""Sentence labels by annotators. They are keyed by character span, and so outlive our splitter."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from paper_repro.core.errors import HighlightsError
from paper_repro.core.story import Story
from paper_repro.study.people.answers import Answer, read_answers, refuse_repeat

FORMAT = "labels-v1"
COLUMNS = ("annotator", "story", "start", "end", "text_hash", "label")


class Label(NamedTuple):
    annotator: str
    story: str
    start: int
    end: int
    label: int


def story_key(story: Story) -> str:
    """With a prefix, so that a spreadsheet takes it for neither a number nor a formula."""
    return f"id:{story.id}"


def text_hash(story: Story, start: int, end: int) -> str:
    return "h" + hashlib.sha256(story.article[start:end].encode()).hexdigest()[:10]


def read_labels(folder: Path, stories: Sequence[Story], *, some: bool = False) -> list[Label]:
    """If these are only `some` of the labelled stories, the others are passed over."""
    known = {story_key(story).casefold(): story for story in stories}
    labels, seen = [], dict[tuple[object, ...], Answer]()
    for answer in read_answers(folder, FORMAT, COLUMNS):
        cells = answer.cells
        if not cells["label"] or (some and cells["story"] not in known):
            continue
        if (story := known.get(cells["story"])) is None:
            raise answer.fault(f"{cells['story']!r} is not a training story of this run")
        if not answer.name("annotator"):
            raise answer.fault("the annotator's name is missing")
        start, end = (answer.number(column, range(10**9)) for column in ("start", "end"))
        if cells["text_hash"] != text_hash(story, start, end):
            raise answer.fault(f"the text of {story.id} has changed since it was labelled")
        refuse_repeat(seen, (answer.name("annotator"), story.id, start, end), answer)
        labels.append(
            Label(
                answer.name("annotator"), story.id, start, end, answer.number("label", range(1, 4))
            )
        )
    if not labels and not some:
        raise HighlightsError(f"{folder}: no sentence has a label in these files.")
    return labels


def apply_labels(
    given: Sequence[Label], stories: Sequence[Story], automatic: Sequence[Sequence[int]], seed: int
) -> tuple[list[list[int]], dict[str, Any]]:
    """A disagreement gets the mean, rounded down. A sentence with no label keeps the aligner's."""
    by_story = defaultdict(list)
    for label in given:
        by_story[label.story].append(label)
    settled = [list(labels) for labels in automatic]
    between, against, disagreements = [], [], 0
    for number, story in enumerate(stories):
        for index, sentence in enumerate(story.sentences):
            if votes := _votes(by_story[story.id], sentence.start, sentence.end):
                settled[number][index] = sum(votes) // len(votes)
                disagreements += len(set(votes)) > 1
                between += [(number, *pair) for pair in combinations(votes, 2)]
                against.append((number, settled[number][index], automatic[number][index]))
    return settled, {
        "annotators": len({label.annotator for label in given}),
        "labelled": len(against),
        "unlabelled": sum(map(len, settled)) - len(against),
        "disagreements": disagreements,
        "agreement": _rho(between, seed),
        "against_automatic": _rho(against, seed),
    }


def _votes(labels: Sequence[Label], start: int, end: int) -> list[int]:
    """Each annotator's strongest label among spans that share half of the shorter with this one."""
    votes: dict[str, int] = {}
    for each in labels:
        if 2 * (min(end, each.end) - max(start, each.start)) >= min(
            end - start, each.end - each.start
        ):
            votes[each.annotator] = min(each.label, votes.get(each.annotator, each.label))
    return [votes[name] for name in sorted(votes)]


def _rho(rows: Sequence[tuple[int, int, int]], seed: int) -> list[float] | None:
    """Spearman's rho, and a 95% interval from redrawing the stories."""
    from scipy import stats  # slow to import

    def rho(pairs: Any) -> float:
        varied = np.ptp(pairs[:, 1:], axis=0).all()
        return float(stats.spearmanr(pairs[:, 1], pairs[:, 2]).statistic) if varied else np.nan

    table = np.array(rows)
    if not rows or np.isnan(value := rho(table)):
        return None
    groups = [table[table[:, 0] == story] for story in np.unique(table[:, 0])]
    draws = np.random.default_rng(seed).integers(len(groups), size=(500, len(groups)))
    resampled = [rho(np.vstack([groups[i] for i in draw])) for draw in draws]
    return [value, *map(float, np.nanpercentile(resampled, [2.5, 97.5]))]
