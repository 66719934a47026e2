"""The CNN-trained weights on DUC-2002."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from paper_repro.core.story import Story
from paper_repro.study.trial import Outputs, Writer, score_all, write_texts
from paper_repro.tool.systems import SYSTEMS


def untitled(stories: Sequence[Story]) -> list[Story]:
    """As the CNN stories are."""
    return [replace(story, title=None) for story in stories]


def score_on_duc(
    writers: Mapping[str, Writer], stories: Sequence[Story]
) -> dict[str, pd.DataFrame]:
    """Only a system that asks for the documents' titles gets them."""
    outputs: dict[str, Outputs] = {}
    for titles, given in ((False, untitled(stories)), (True, stories)):
        if own := {
            n: w for n, w in writers.items() if (n in SYSTEMS and SYSTEMS[n].titles) == titles
        }:
            outputs |= write_texts(own, given)
    return score_all(stories, outputs)
