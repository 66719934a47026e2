"""Copies a complete default run to `results/`."""

import shutil
from pathlib import Path

from paper_repro.core.files import replacing_folder
from paper_repro.corpus.names import CONFIRM, MAIN
from paper_repro.corpus.sample import sample_records
from paper_repro.parsing.shipped import ship
from paper_repro.reading.cleaning import clean
from paper_repro.study.evaluation.results import read_frame
from paper_repro.study.phrases import EXAMPLE
from paper_repro.study.run import ROOT, SPLITS, Run
from paper_repro.study.workers import sentences_of

_PUBLISHED = (
    "scores/*",
    "data/*",
    "notebooks/*",
    "tables/*",
    "figures/*",
    "claims.csv",
    "README.md",
)


def publish(run: Run, results: Path = ROOT / "results") -> str:
    """All or nothing, so that `results/` never holds two runs."""
    report = f"The report is {run.folder / 'README.md'}, and the model is model.json beside it."
    unchanged = f"{report}\nresults/ is unchanged:"
    if not run.settings("machine")["publish"]:
        return f"{unchanged} only a default run on the real corpus goes there."
    if run.facts("stories")["changed"]:
        return f"{unchanged} some of the study's stories differ."
    if lacking := sorted(_scored(results) - _scored(run.folder)):
        return f"{unchanged} it holds scores that this run lacks, such as {lacking[0]}."
    with replacing_folder(results) as new:
        for path in (path for each in _PUBLISHED for path in run.folder.glob(each)):
            copy = new / path.relative_to(run.folder)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, copy)
    if run.settings("02_phrases")["reparse"]:
        for corpus, splits in ((MAIN, SPLITS), (CONFIRM, ("test",))):
            stories = [s for split in splits for s in run.stories(corpus, split, captions=True)]
            ship(corpus, sentences_of(stories), run.parser())
        ship("sample", [EXAMPLE, *sentences_of(map(clean, sample_records()))], run.parser())
    return "results/ holds this run. Start at results/README.md."


def _scored(folder: Path) -> set[str]:
    paths = folder.glob("scores/*.csv")
    return {f"{name} on {path.stem}" for path in paths for name in read_frame(path).system}
