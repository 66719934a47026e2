"""Copies a complete default run to `results/`, and its weights into the package."""

from pathlib import Path

from paper_repro.corpus.cleaning import clean
from paper_repro.corpus.names import CONFIRM, MAIN
from paper_repro.corpus.sample import sample_records
from paper_repro.evaluation.results import read_frame
from paper_repro.files import PACKAGE_DATA, replacing
from paper_repro.study.phrases import EXAMPLE
from paper_repro.study.run import ROOT, SPLITS, Run
from paper_repro.study.shipped import ship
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


def publish(
    run: Run, results: Path = ROOT / "results", models: Path = PACKAGE_DATA / "models"
) -> str:
    """All or nothing, so that `results/` never holds two runs."""
    report = f"The report is {run.folder / 'README.md'}, and the model is model.json beside it."
    unchanged = f"{report}\nresults/ is unchanged:"
    if not run.settings("machine")["publish"]:
        return f"{unchanged} only a default run on the real corpus goes there."
    if run.facts("stories")["changed"]:
        return f"{unchanged} some of the study's stories differ."
    if lacking := sorted(_scored(results) - _scored(run.folder)):
        return f"{unchanged} it holds scores that this run lacks, such as {lacking[0]}."
    names = {path.relative_to(run.folder) for each in _PUBLISHED for path in run.folder.glob(each)}
    copies = {results / name: run.folder / name for name in names}
    copies |= {models / p.name.removeprefix("model-"): p for p in run.folder.glob("work/model-*")}
    for target, source in copies.items():
        if not target.exists() or target.read_bytes() != source.read_bytes():
            with replacing(target) as partial:
                partial.write_bytes(source.read_bytes())
    for left in {path for each in _PUBLISHED for path in results.glob(each)} - set(copies):
        left.unlink()
    if run.settings("02_phrases")["reparse"]:
        for corpus, splits in ((MAIN, SPLITS), (CONFIRM, ("test",))):
            stories = [s for split in splits for s in run.stories(corpus, split, captions=True)]
            ship(corpus, sentences_of(stories), run.parser())
        ship("sample", [EXAMPLE, *sentences_of(map(clean, sample_records()))], run.parser())
    return "results/ holds this run. Start at results/README.md."


def _scored(folder: Path) -> set[str]:
    paths = folder.glob("scores/*.csv")
    return {f"{name} on {path.stem}" for path in paths for name in read_frame(path).system}
