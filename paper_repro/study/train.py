"""`make train`: all the shipped weights, from the study's stories and the lists in `training/`.

`python -m paper_repro.study.train LABELS.jsonl` first adds labelled stories to those lists.
"""

import csv
import json
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from paper_repro.core.encoder import VOCABULARY
from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import WEIGHTS, read_text, replacing_folder, write_text
from paper_repro.core.story import Story
from paper_repro.corpus import cnn
from paper_repro.corpus.captions import without_caption
from paper_repro.corpus.hub import hub_sources
from paper_repro.corpus.names import MAIN, MODERN
from paper_repro.ours.network import Features
from paper_repro.ours.training.briefing import train_choice, train_editors
from paper_repro.ours.training.coverage import train_concepts
from paper_repro.ours.training.cutter import cut_examples, train_cutter
from paper_repro.ours.training.grader import graded_cuts, train_grader
from paper_repro.ours.training.labels import Labels, apply_judgements, apply_labels, to_labels
from paper_repro.ours.training.voice import Voiced, read_written, train_voice
from paper_repro.paper.labels import label_sentences
from paper_repro.parsing.parsers import make_parser
from paper_repro.reading.cleaning import clean
from paper_repro.study import salience
from paper_repro.study.evaluation.results import ROOT
from paper_repro.study.prepare import say
from paper_repro.study.variables import Params, read_variables
from paper_repro.study.workers import shared_parser
from paper_repro.tool.model_file import BRIEFING, Model, load_model, save_model

LABELS = ROOT / "training" / "deletions-v1.csv"
CUTS = ROOT / "training" / "cuts-v1.csv"
TIGHT_CUTS = ROOT / "training" / "tight-cuts-v1.csv"
GRADES = ROOT / "training" / "grades-v1.csv"
JUDGEMENTS = ROOT / "training" / "judgements-v1.csv"
EDITED = ROOT / "training" / "edited-v1.txt"
WRITTEN_VOICES = ROOT / "training" / "voices-written-v1.txt"
REAL_VOICES = ROOT / "training" / "voices-v1.csv"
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


def train(sources: Sequence[Path], models: Path = WEIGHTS) -> None:
    """All or none: the weights were measured together."""
    say("Training takes about an hour and a half.")
    with replacing_folder(models) as folder:
        shutil.copy(WEIGHTS / VOCABULARY, folder)  # The pretrained encoder's own.
        steps = _train_paper_and_coverage, _train_briefing, _train_cutter, _train_grader
        for step in (*steps, _train_voice):
            step(sources, folder)
    say(f"Wrote the weights in {models}.")


def _train_paper_and_coverage(sources: Sequence[Path], folder: Path) -> None:
    found = cnn.select(sources, [entry for entry in cnn.listed_stories() if entry.split != "test"])
    main = [without_caption(s) for e, s in found.items() if (e.corpus, e.split) == (MAIN, "train")]
    labels = [label_sentences(s, Params().must_overlap, Params().could_overlap) for s in main]
    for name in ("stanford", "spacy"):
        model = salience.train(main, labels, shared_parser(name))
        save_model(Model(paper=model), folder / f"{name}.json")
    modern = [story for entry, story in found.items() if entry.corpus == MODERN]
    save_model(Model(coverage=train_concepts(modern)), folder / "coverage.json")


def _train_voice(sources: Sequence[Path], folder: Path) -> None:
    rows = list(csv.DictReader(read_text(REAL_VOICES).splitlines()))
    real = [
        Voiced(story, [str(n + 1) in row["others"].split() for n in range(int(row["read"]))])
        for story, row in zip(_stories(sources, [row["story"] for row in rows]), rows, strict=True)
    ]
    train_voice(read_written(read_text(WRITTEN_VOICES)), real, folder)


def _train_briefing(sources: Sequence[Path], folder: Path) -> None:
    labels, grades, edited = read_labels(), read_labels(JUDGEMENTS), read_text(EDITED).split()
    stories = _stories(sources, [*labels, *grades, *edited])
    labelled = [x for s in stories if s.id in labels and (x := apply_labels(s, labels[s.id]))]
    judged = [y for s in stories if s.id in grades and (y := apply_judgements(s, grades[s.id]))]
    matching, listed = len(labelled) + len(judged), len(labels) + len(grades)
    say(f"{matching} of {listed} labelled stories have the words that were labelled.")
    if matching < _FEWEST_MATCHING * listed:
        raise HighlightsError("Too few labelled stories match, so the weights are unchanged.")
    rest = stories[listed:]
    editors = train_editors([story for story in rest if story.sentences and story.references])
    save_model(Model(briefing=train_choice(editors, labelled, judged)), folder / BRIEFING.name)


def _train_cutter(sources: Sequence[Path], folder: Path) -> None:
    best, tight = read_labels() | read_labels(CUTS), read_labels(TIGHT_CUTS)
    parser, examples = make_parser("spacy"), []
    for story in _stories(sources, sorted(best)):
        if labelled := apply_labels(story, best[story.id]):
            shorter = apply_labels(story, tight[story.id]) if story.id in tight else None
            examples += cut_examples(labelled, shorter, parser)
    train_cutter(examples, folder)


def _train_grader(sources: Sequence[Path], folder: Path) -> None:
    grades, parser = read_labels(GRADES), make_parser("spacy")
    examples: list[tuple[Features, float]] = []
    briefing = load_model(folder / BRIEFING.name).briefing
    assert briefing
    for story in _stories(sources, sorted(grades)):
        if labelled := apply_labels(story, grades[story.id]):
            examples += graded_cuts(labelled, briefing.editors.rarity, parser)
    train_grader(examples, folder)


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
