"""The report's part of the Makefile's targets: `run`, `verdict`, `figures` and `score`."""

import os
import sys
from pathlib import Path

from paper_repro.core.errors import HighlightsError
from paper_repro.report.build import build_report, build_scores
from paper_repro.report.summary import headline
from paper_repro.study.evaluation.results import load_results


def main(step: str, usual: str) -> None:
    results = load_results(Path(os.environ.get("RESULTS") or usual).expanduser().absolute())
    folder = results.folder
    if step == "verdict":
        print(headline(results).replace("**", ""))
        print(f"Every claim is in {folder / 'notebooks' / '10_verdict.ipynb'}.")
    elif step == "score" or results.about.get("yours"):
        print(build_scores(results))
        print(f"The tables and figures are in {folder}.")
    elif step == "run":
        build_report(results)
    elif any(folder.glob("settings/*.yaml")) and not (folder / "README.md").exists():
        raise HighlightsError(f"{folder}: this run is unfinished. `make reproduce` carries on.")
    else:
        build_report(results)
        print(f"Rebuilt the tables, figures and report in {folder}.")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (HighlightsError, OSError) as error:
        sys.exit(f"Error: {error}")
