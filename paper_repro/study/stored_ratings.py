"""Ratings by language models, from the committed results. These are not people's.

A rating is kept with a hash of what was rated, and counts only while a run writes that very text.
"""

import hashlib
from collections.abc import Mapping, Sequence

import pandas as pd

from paper_repro.core.story import Story
from paper_repro.study.evaluation.results import load_results
from paper_repro.study.people.rating import Item
from paper_repro.study.trial import Outputs

RATED = ("model-table4", "grammar", "preferences", "model-ratings")
_NEARLY_ALL = 0.9


def line_hash(line: str) -> str:
    return "h" + hashlib.sha256(line.encode()).hexdigest()[:10]


def rated_sets(
    name: str, stories: Sequence[Story], outputs: Mapping[str, Outputs]
) -> pd.DataFrame | None:
    """Without the stories where a rated set has changed, and None if many have."""
    if not load_results().has(name):
        return None
    rated, written = load_results().data(name), {item.code for item in _items(stories, outputs)}
    ours = rated[rated.system.isin(list(outputs))]
    same = ours["item"].isin(written).groupby(ours.story).all()
    return rated[rated.story.isin(same.index[same])] if same.mean() >= _NEARLY_ALL else None


def rated_lines(
    name: str, stories: Sequence[Story], outputs: Mapping[str, Outputs]
) -> pd.DataFrame | None:
    if not load_results().has(name):
        return None
    written = {(x.story, x.system, line_hash(t)) for x in _items(stories, outputs) for t in x.lines}
    rated = load_results().data(name)
    current = rated[rated.set_index(["story", "system", "line"]).index.isin(written)]
    return current if len(current) else None


def _items(stories: Sequence[Story], outputs: Mapping[str, Outputs]) -> list[Item]:
    return [
        Item(story.id, system, tuple(lines))
        for system, each in outputs.items()
        for story, lines in zip(stories, each, strict=True)
    ]
