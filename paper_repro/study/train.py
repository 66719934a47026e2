"""`make train`: the weights of `briefing` and of the guards, from the lists in `training/`.

`python -m paper_repro.study.train LABELS.jsonl` first adds labelled stories to those lists.
"""

import csv
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from paper_repro.briefing.labels import Labels, apply_judgements, apply_labels, to_labels
from paper_repro.briefing.training import (
    habit_examples,
    harm_examples,
    train_choice,
    train_editors,
    train_habits,
)
from paper_repro.corpus import cnn
from paper_repro.corpus.cleaning import clean
from paper_repro.corpus.hub import hub_sources
from paper_repro.corpus.story import Story
from paper_repro.errors import HighlightsError
from paper_repro.files import read_text, write_json, write_text
from paper_repro.guards.habits import HABITS
from paper_repro.model_file import BRIEFING, Model, save_model
from paper_repro.study.prepare import say
from paper_repro.study.run import ROOT
from paper_repro.study.variables import read_variables
from paper_repro.syntax.parsers import make_parser

LABELS = ROOT / "training" / "deletions-v1.csv"
JUDGEMENTS = ROOT / "training" / "judgements-v1.csv"
EDITED = ROOT / "training" / "edited-v1.txt"
_FEWEST_MATCHING = 0.5


def read_labels(path: Path = LABELS) -> dict[str, Labels]:
    rows = list(csv.reader(read_text(path).splitlines()))[1:]
    return {
        name: Labels(digest, int(read), tuple(lines.split(";")))
        for name, digest, read, lines in rows
    }


def add_labels(path: Path, sources: Sequence[Path]) -> None:
    """From JSON Lines with `id`, `sentences` and `highlights`."""
    rows = {row["id"]: row for row in map(json.loads, path.read_bytes().splitlines())}
    if held := rows.keys() & {entry.id for entry in cnn.listed_stories()}:
        raise HighlightsError(f"{path}: {min(held)} is one of the study's stories.")
    added = {s.id: to_labels(s.article, rows[s.id]) for s in _stories(sources, list(rows))}
    labels = sorted((read_labels() | added).items())
    text = "".join(f"{name},{x.digest},{x.read},{';'.join(x.lines)}\n" for name, x in labels)
    write_text(LABELS, f"story,digest,read,lines\n{text}")


def train(sources: Sequence[Path]) -> None:
    labels, grades, edited = read_labels(), read_labels(JUDGEMENTS), read_text(EDITED).split()
    say("Reading the stories. Training takes about ten minutes.")
    stories = _stories(sources, [*labels, *grades, *edited])
    labelled = [x for s in stories if s.id in labels and (x := apply_labels(s, labels[s.id]))]
    judged = [y for s in stories if s.id in grades and (y := apply_judgements(s, grades[s.id]))]
    matching, listed = len(labelled) + len(judged), len(labels) + len(grades)
    say(f"{matching} of {listed} labelled stories have the words that were labelled.")
    if matching < _FEWEST_MATCHING * listed:
        raise HighlightsError("Too few labelled stories match, so the weights are unchanged.")
    parser = make_parser("spacy")
    habits = train_habits(
        [row for each in labelled for row in habit_examples(each, parser)]
        + [row for each in judged for row in harm_examples(each, parser)]
    )
    rest = stories[listed:]
    editors = train_editors([story for story in rest if story.sentences and story.references])
    save_model(Model(briefing=train_choice(editors, labelled, judged)), BRIEFING)
    write_json(HABITS, "habits", habits.stored(), indent=None)
    say(f"Wrote {BRIEFING.name} and {HABITS.name} in {HABITS.parent}.")


def _stories(sources: Sequence[Path], names: Sequence[str]) -> list[Story]:
    found = cnn.find(sources, set(names))
    if missing := [name for name in names if name not in found]:
        raise HighlightsError(f"{len(missing)} training stories are missing, first {missing[0]}.")
    return [clean(found[name]) for name in names]


if __name__ == "__main__":
    try:
        variables = read_variables(os.environ)
        if variables.sample or variables.corpus:
            raise HighlightsError("`make train` needs CNN's stories: give DATA=dir, or nothing.")
        given = cnn.local_sources(variables.data) if variables.data else hub_sources()
        for each in sys.argv[1:]:
            add_labels(Path(each), given)
        train(given)
    except (HighlightsError, OSError) as error:
        sys.exit(f"Error: {error}")
