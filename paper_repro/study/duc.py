"""Stage 7: the CNN-trained weights on DUC-2002."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from paper_repro.core.highlight import Outcome
from paper_repro.core.story import Story
from paper_repro.corpus.duc import read_duc
from paper_repro.corpus.names import DUC
from paper_repro.study.decoding import paper_writers
from paper_repro.study.evaluation.partition import read_partition
from paper_repro.study.run import Run
from paper_repro.study.stages import stage
from paper_repro.study.trial import Writer, score_all, texts, write_all
from paper_repro.study.workers import parse_ahead
from paper_repro.tool.systems import SYSTEMS


def score_duc(run: Run) -> bool:
    """False if DATA has no DUC-2002."""
    _score(run)
    return run.has_stories(DUC)


def untitled(stories: Sequence[Story]) -> list[Story]:
    """As the CNN stories are."""
    return [replace(story, title=None) for story in stories]


def score_on_duc(
    writers: Mapping[str, Writer], stories: Sequence[Story], jobs: int = 1
) -> dict[str, pd.DataFrame]:
    outcomes: dict[str, list[Outcome]] = {}
    for titles, given in ((False, untitled(stories)), (True, stories)):
        outcomes |= write_all(
            {n: w for n, w in writers.items() if SYSTEMS[n].titles == titles}, given, jobs
        )
    return score_all(stories, {name: texts(each) for name, each in outcomes.items()}, jobs)


@stage("duc")
def _score(run: Run) -> None:
    if not (settings := run.settings("07_duc"))["duc"]:
        return
    everything = read_duc(Path(settings["duc"]["path"]))
    stories = everything[: run.settings("01_corpus")["limit"]]
    if settings["partition"]:
        listed = read_partition(Path(settings["partition"]["path"]), [s.id for s in everything])
        stories = [s for s in everything if s in stories or s.id in listed]
        run.save_data("partition", pd.DataFrame({"story": listed}))
    run.save_stories(f"{DUC}-test", stories, [None] * len(stories))
    run.save_inputs(DUC)
    parse_ahead(run.parser(), stories, run.jobs)
    run.save_scores(DUC, score_on_duc(paper_writers(run, DUC), stories, run.jobs))
