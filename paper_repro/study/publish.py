"""Copies a complete default run to `results/`."""

import json
import shutil
from pathlib import Path

from paper_repro.core.files import replacing_folder
from paper_repro.corpus.names import CONFIRM, MAIN
from paper_repro.corpus.sample import sample_records
from paper_repro.parsing.shipped import ship
from paper_repro.reading.cleaning import clean
from paper_repro.study.ablations import RETAGGED
from paper_repro.study.evaluation.results import COMMITTED, Results, read_frame
from paper_repro.study.phrases import EXAMPLE
from paper_repro.study.run import SPLITS, Run
from paper_repro.study.stored_ratings import RATED
from paper_repro.study.workers import sentences_of, shared_parser

_PUBLISHED = (
    "scores/*",
    "data/*",
    "notebooks/[0-9]*.ipynb",
    "tables/*",
    "figures/*",
    "claims.csv",
    "README.md",
)


def publish(run: Run, default: bool, results: Path = COMMITTED) -> str:
    """All or nothing, so that `results/` never holds two runs."""
    report = f"The report is {run.folder / 'README.md'}, and the model is model.json beside it."
    unchanged = f"{report}\nresults/ is unchanged:"
    if not default:
        return f"{unchanged} only a default run on the real corpus goes there."
    if run.facts("stories")["changed"]:
        return f"{unchanged} some of the study's stories differ."
    if lacking := sorted(_scored(results) - _scored(run.folder)):
        return f"{unchanged} it holds scores that this run lacks, such as {lacking[0]}."
    if lost := [name for name in RATED if Results(results).has(name) and not run.has(name)]:
        return f"{unchanged} this run's highlights are no longer those rated in {lost[0]}.csv."
    with replacing_folder(results) as new:
        for path in (path for each in _PUBLISHED for path in run.folder.glob(each)):
            copy = new / path.relative_to(run.folder)
            copy.parent.mkdir(exist_ok=True)
            shutil.copy2(path, copy)  # With its time, or Make would take the ratings for new.
            if path.suffix == ".ipynb":
                _forget_paths(copy)
    if run.about["reparse"]:
        for corpus, splits in ((MAIN, SPLITS), (CONFIRM, ("test",))):
            stories = [s for split in splits for s in run.stories(corpus, split, captions=True)]
            ship(corpus, sentences_of(stories), run.parser())
        tagged = run.stories(MAIN, "development")[:RETAGGED]
        ship(MAIN, sentences_of(tagged), shared_parser("pcfg", reparse=True))
        ship("sample", [EXAMPLE, *sentences_of(map(clean, sample_records()))], run.parser())
    return "results/ holds this run. Start at results/README.md."


def _scored(folder: Path) -> set[str]:
    paths = folder.glob("scores/*.csv")
    return {f"{name} on {path.stem}" for path in paths for name in read_frame(path).system}


def _forget_paths(path: Path) -> None:
    """A default run's parameters say only where this machine keeps its data."""
    notebook = json.loads(path.read_bytes())
    cells = notebook["cells"]
    notebook["cells"] = [c for c in cells if "injected-parameters" not in c["metadata"]["tags"]]
    path.write_text(json.dumps(notebook, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
