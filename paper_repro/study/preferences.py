"""Blind rankings of whole sets of highlights by language models. These are not people's."""

from collections.abc import Mapping, Sequence

import pandas as pd

from paper_repro.core.files import WEIGHTS
from paper_repro.core.story import Story
from paper_repro.corpus.names import MODERN
from paper_repro.study.evaluation.results import read_frame
from paper_repro.study.people.rating import Item
from paper_repro.study.trial import Outputs

_NEARLY_ALL = 0.9


def current_preferences(stories: Sequence[Story], outputs: Mapping[str, Outputs]) -> pd.DataFrame:
    """The stories for which this run wrote the very sets that were ranked.

    A run writes nothing for the web pages. They count while nearly all the other stories do.
    """
    rated = read_frame(WEIGHTS.parents[1] / "results/data" / "preferences.csv")
    written = {
        Item(story.id, name, tuple(lines)).code
        for name, each in outputs.items()
        for story, lines in zip(stories, each, strict=True)
    }
    ours = rated[(rated.corpus == MODERN) & rated.system.isin(list(outputs))]
    same = ours["item"].isin(written).groupby(ours.story).all()
    return rated[~rated.story.isin(same.index[~same]) & (same.mean() >= _NEARLY_ALL)]
