"""`make annotate`, `make study`, and the ratings that come back."""

import random
from pathlib import Path

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import private_folder, write_text
from paper_repro.corpus.names import MAIN
from paper_repro.study.people.answers import KEY_FILE
from paper_repro.study.people.forms import annotation_form, rating_form
from paper_repro.study.people.rating import (
    Item,
    blind,
    latin_square,
    read_key,
    read_ratings,
    write_key,
)
from paper_repro.study.run import Run
from paper_repro.study.variables import Params


def write_annotation(run: Run) -> str:
    path = private_folder(run.folder / "annotate") / "form.html"
    write_text(path, annotation_form(run.stories(MAIN, "train")))
    return f"Send {path} to each annotator."


def write_study(run: Run, params: Params) -> str:
    systems, count, seed = params.rated_systems, params.rated_stories, params.seed
    stories = run.stories(MAIN, "test")
    outputs = {name: run.output(MAIN, name) for name in systems}
    usable = [i for i in range(len(stories)) if all(lines[i] for lines in outputs.values())]
    if len(usable) < count:
        raise HighlightsError(
            f"The study needs {count} test stories, and this run has {len(usable)}."
        )
    drawn = random.Random(seed).sample(usable, count)
    items = [
        [Item(stories[i].id, n, tuple(map(blind, outputs[n][i]))) for n in systems] for i in drawn
    ]
    folder = private_folder(run.folder / "study")
    write_key(folder / KEY_FILE, [item for each in items for item in each])
    for stale in folder.glob("rater-*.html"):
        stale.unlink()
    for number, plan in enumerate(latin_square(count, len(systems), params.raters, seed), 1):
        shown = [(stories[drawn[story]], items[story][system]) for story, system in plan]
        write_text(folder / f"rater-{number:02}.html", rating_form(f"rater-{number:02}", shown))
    return f"Send each rater one form from {folder}, and keep {KEY_FILE} to yourself."


def collect_ratings(folder: Path, study: Path) -> tuple[pd.DataFrame, dict[str, int]]:
    """The answers, and a count of what came back. The key is in either folder."""
    keys = [path for path in (study / KEY_FILE, folder / KEY_FILE) if path.exists()]
    if not keys:
        raise HighlightsError(f"{folder}: copy here the {KEY_FILE} that `make study` wrote.")
    asked = read_ratings(
        folder, {code: entry for key in keys for code, entry in read_key(key).items()}
    )
    answered = asked.dropna()
    return answered, {
        "raters": answered.rater.nunique(),
        "partly filled forms": asked.rater[asked.rating.isna()].nunique(),
        "answers": len(answered),
        "unanswered": len(asked) - len(answered),
    }
