"""Stage 7: the CNN-trained models, unchanged, on DUC-2002."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from paper_repro.corpus.duc import read_duc
from paper_repro.corpus.story import Story
from paper_repro.decoding.paper_systems import first_words
from paper_repro.evaluation.partition import read_partition
from paper_repro.evaluation.results import DUC
from paper_repro.study.decoding import paper_system, texts
from paper_repro.study.run import Run, parse_ahead
from paper_repro.study.scoring import gather_scores, save_scores, score

_SYSTEMS = ("phrase-100", "phrase", "phrase-titled", "sentence", "lead", "first-100")


def score_duc(run: Run) -> bool:
    """False if DATA has no DUC-2002."""
    settings = run.settings("07_duc")
    if settings["duc"]:
        everything = read_duc(Path(settings["duc"]["path"]))
        stories = everything[: run.settings("01_corpus")["limit"]]
        if settings["partition"]:
            listed = read_partition(Path(settings["partition"]["path"]), [s.id for s in everything])
            stories = [s for s in everything if s in stories or s.id in listed]
            run.save_data("partition", pd.DataFrame({"story": listed}))
        run.save_stories(f"{DUC}-test", stories, [None] * len(stories))
        parse_ahead(run.parser(), stories)
        run.spread(_score_system, _SYSTEMS, "DUC")
    gather_scores(run)
    return bool(settings["duc"])


def duc_stories(run: Run) -> list[Story]:
    """Without their titles, as the CNN stories are."""
    return [replace(story, title=None) for story in run.stories(DUC, "test")]


def _score_system(run: Run, name: str) -> None:
    stories = duc_stories(run)
    if name == "first-100":
        outcomes = [first_words(story, 100) for story in stories]
    elif name == "phrase-titled":
        outcomes = list(map(paper_system(run, "phrase"), run.stories(DUC, "test")))
    else:
        outcomes = list(map(paper_system(run, name), stories))
    save_scores(run, DUC, name, score(stories, [texts(outcome) for outcome in outcomes]))
