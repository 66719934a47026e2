"""Copies a complete default run to `results/`, and its weights into the package."""

from pathlib import Path

import pandas as pd

from paper_repro.evaluation.results import DUC, MODERN, Results, read_frame
from paper_repro.files import PACKAGE_DATA, replacing
from paper_repro.study.run import ROOT, Run, write_frame

_PEER = "jecs"


def publish(
    run: Run, results: Path = ROOT / "results", models: Path = PACKAGE_DATA / "models"
) -> str:
    report = f"The report is {run.folder / 'README.md'}, and the model is model.json beside it."
    if not run.settings("machine")["publish"]:
        return f"{report}\nresults/ is unchanged: only a default run on the real corpus goes there."
    if run.facts("stories")["changed"] or not run.has_stories(MODERN):
        return (
            f"{report}\nresults/ is unchanged: some of the study's stories differ or are missing."
        )
    lacking = {
        "07_duc.ipynb": not run.has_scores(DUC),
        "09_beyond.ipynb": not run.settings("09_beyond")["peers"] or not run.has_scores(DUC),
    }
    changed = False
    for folder in ("scores", "data", "notebooks"):
        for path in sorted((run.folder / folder).iterdir()):
            target = results / folder / path.name
            if path.name in (f"{MODERN}.csv", f"lengths-{MODERN}.csv") and target.exists():
                changed |= _keep_peer(path, target)
            elif not lacking.get(path.name):
                changed |= _copy(path, target)
    for name in ("stanford", "spacy", "coverage"):
        _copy(run.folder / "work" / f"model-{name}.json", models / f"{name}.json")
    if not changed and (results / "README.md").exists():
        return "results/ is up to date."
    from paper_repro.report.build import build_report

    build_report(Results(results))
    return "Copied to results/. Start at results/README.md."


def _copy(source: Path, target: Path) -> bool:
    if target.exists() and target.read_bytes() == source.read_bytes():
        return False
    with replacing(target) as partial:
        partial.write_bytes(source.read_bytes())
    return True


def _keep_peer(source: Path, target: Path) -> bool:
    """A run without the peers' output leaves their rows as they are."""
    new, old = read_frame(source), read_frame(target)
    if _PEER in set(new.system):
        return _copy(source, target)
    merged = pd.concat([new, old[old.system == _PEER]]).sort_values("system", kind="stable")
    if merged.reset_index(drop=True).equals(old):
        return False
    write_frame(target, merged)
    return True
