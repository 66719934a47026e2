"""The targets of the Makefile. Variables arrive in the environment."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from paper_repro.core.errors import HighlightsError
from paper_repro.study import forms
from paper_repro.study.evaluation.results import Results
from paper_repro.study.execute import execute, stale_notebooks
from paper_repro.study.prepare import prepare, say
from paper_repro.study.publish import publish
from paper_repro.study.run import Run
from paper_repro.study.stages import STAGES, require_agreement
from paper_repro.study.variables import read_variables
from paper_repro.study.verdict import write_report
from paper_repro.tool.systems import is_ours

_DURATIONS = {
    "cnn": "The CNN stories take about 40 minutes on two cores. DUC-2002 and REPARSE=1 add the "
    "time to parse, about a minute for 300 sentences. You can stop and resume.",
    "own": "Parsing takes about 4 s a story with Stanford and 0.1 s with PARSER=spacy, and the "
    "rest about 1 s a story. DATA=sample takes a few minutes.",
    "sample": "The sample takes a few minutes.",
}


def main(target: str) -> None:
    if target == "figures":
        run = Run(Path(os.environ.get("RESULTS") or "results").expanduser())
        if (run.folder / "records").exists():
            require_agreement(run, [name for name in STAGES if name != "report"])
        write_report(Results(run.folder))
        print(f"Rebuilt the tables, figures and report in {run.folder}/.")
        return
    run, notices = prepare(read_variables(os.environ), keep=target != "reproduce")
    say(*notices, f"Building in {run.folder}")
    ours = any(map(is_ours, run.settings("study")["rated_systems"]))
    targets: dict[str, tuple[str, Callable[[Run], str]]] = {
        "reproduce": ("10_verdict", publish),
        "annotate": ("01_corpus", forms.write_annotation),
        "study": ("09_beyond" if ours else "05_decoding", forms.write_study),
    }
    last, finish = targets[target]
    for number, source in enumerate(stale_notebooks(run, last)):
        if not number:
            say(_DURATIONS[run.settings("01_corpus")["kind"]])
        say(f"Running notebooks/{source.name}")
        execute(source, run)
    say(finish(run), *notices)


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except (HighlightsError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to carry on.")
