"""`make annotate`, `make study`, and stage 8, which reads the ratings that come back."""

import random
import shlex
from pathlib import Path

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import write_text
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
from paper_repro.study.stages import stage


def write_annotation(run: Run) -> str:
    path = run.folder / "annotate" / "form.html"
    write_text(path, annotation_form(run.stories(MAIN, "train")))
    return f"Send {path} to each annotator. {_next_step(run, 'LABELS')}"


def write_study(run: Run) -> str:
    settings, stories = run.settings("study"), run.stories(MAIN, "test")
    systems, count, seed = settings["rated_systems"], settings["rated_stories"], settings["seed"]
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
    folder = run.folder / "study"
    write_key(folder / KEY_FILE, [item for each in items for item in each])
    for stale in folder.glob("rater-*.html"):
        stale.unlink()
    for number, plan in enumerate(latin_square(count, len(systems), settings["raters"], seed), 1):
        shown = [(stories[drawn[story]], items[story][system]) for story, system in plan]
        write_text(folder / f"rater-{number:02}.html", rating_form(f"rater-{number:02}", shown))
    return (
        f"Send each rater one form from {folder}, and keep {KEY_FILE} to yourself. "
        + _next_step(run, "RATINGS")
    )


def _next_step(run: Run, variable: str) -> str:
    given = {name: value for name, value in run.settings("variables").items() if name != variable}
    command = shlex.join(["make", "reproduce", *(f"{name}={v}" for name, v in given.items())])
    return f"Then:\n{command} {variable}=<folder of saved files>"


def collect_ratings(run: Run) -> dict[str, int] | None:
    """What was read, or None if no RATINGS were given."""
    _collect(run)
    return run.facts("returns") if run.has("returns") else None


@stage("ratings")
def _collect(run: Run) -> None:
    if not (given := run.settings("08_ratings")["ratings"]):
        return
    folder = Path(given["path"])
    keys = [path for path in (run.folder / "study" / KEY_FILE, folder / KEY_FILE) if path.exists()]
    if not keys:
        raise HighlightsError(f"{folder}: copy here the {KEY_FILE} that `make study` wrote.")
    asked = read_ratings(
        folder, {code: entry for key in keys for code, entry in read_key(key).items()}
    )
    answered = run.save_data("ratings", asked.dropna())
    counts = {
        "raters": answered.rater.nunique(),
        "partly filled forms": asked.rater[asked.rating.isna()].nunique(),
        "answers": len(answered),
        "unanswered": len(asked) - len(answered),
    }
    run.save_facts("returns", counts)
