"""The steps that the Makefile calls. Variables arrive in the environment."""

import os
import sys
from pathlib import Path

from paper_repro.errors import HighlightsError

_DURATIONS = {
    "cnn": "A first run on the real stories takes about two hours on two cores, most of it "
    "parsing, and under 30 minutes once the parses are cached. You can stop and resume. "
    "DATA=sample takes a few minutes.",
    "own": "Parsing takes about 4 s a story with Stanford and 0.1 s with PARSER=spacy, and the "
    "rest about 1 s a story. DATA=sample takes a few minutes.",
    "sample": "The sample takes a few minutes. Its scores are not results.",
}


def main(step: str, *paths: str) -> None:
    if step == "figures":
        from paper_repro.evaluation.results import Results
        from paper_repro.report.build import build_report

        folder = Path(os.environ.get("RESULTS") or "results").expanduser()
        build_report(Results(folder))
        print(f"Rebuilt the tables, figures and report in {folder}/.")
        return
    from paper_repro.study.prepare import open_run, prepare, say
    from paper_repro.study.variables import read_variables

    if step == "prepare":
        print(folder := prepare(read_variables(os.environ)))
        say(f"Building in {os.environ.get('RESULTS') or folder}")
        return
    run = open_run(paths[0])
    if step == "announce":
        say(_DURATIONS[run.settings("01_corpus")["kind"]])
    elif step == "execute":
        from paper_repro.study.execute import execute

        say(f"Running {paths[1]}")
        execute(Path(paths[1]), Path(paths[0]))
    elif step == "publish":
        from paper_repro.study.publish import publish

        say(publish(run))
    else:
        from paper_repro.study import forms

        say({"annotate": forms.write_annotation, "study": forms.write_study}[step](run))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (HighlightsError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to carry on.")
