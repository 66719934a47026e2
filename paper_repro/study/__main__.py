"""What the Makefile does before and after the notebooks. Variables arrive in the environment."""

import os
import shlex
import sys
from pathlib import Path

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_json
from paper_repro.study import forms
from paper_repro.study.outside import score_outside
from paper_repro.study.prepare import prepare, saved_params, saved_variables, say, with_data
from paper_repro.study.publish import publish
from paper_repro.study.run import Run
from paper_repro.study.variables import read_variables
from paper_repro.study.your_systems import make_inputs, make_scores


def main(step: str, *arguments: str) -> None:
    variables = read_variables(os.environ)
    if step == "prepare":
        goal, *dry = arguments
        print(*prepare(goal, variables, dry=bool(dry)))
    elif step == "inputs":
        variables, notices = with_data(variables)
        say(f"The cleaned test stories are in {make_inputs(variables)}.", *notices)
    elif step == "score":
        variables, notices = with_data(variables)
        make_scores(variables)
        say(*notices)
    else:
        _on_a_run(step, Run(Path(arguments[0]).resolve()))


def _on_a_run(step: str, run: Run) -> None:
    saved = saved_variables(run.folder)
    machine = read_json(run.folder / "settings" / "machine.json", "settings")
    if step == "outside":
        _add_outside_systems(run, saved)
    elif step == "annotate":
        say(forms.write_annotation(run), _next_step(saved, "LABELS"), *machine["notices"])
    elif step == "study":
        written = forms.write_study(run, saved_params(run.folder))
        say(written, _next_step(saved, "RATINGS"), *machine["notices"])
    else:
        say(publish(run, machine["publish"]), *machine["notices"])


def _add_outside_systems(run: Run, saved: dict[str, str]) -> None:
    def stories_of(corpus: str) -> list:
        return run.stories(corpus, "test") if run.has_stories(corpus) else []

    folder = saved.get("SYSTEMS")
    scores = score_outside(Path(folder), stories_of, some="LIMIT" in saved) if folder else {}
    run.save_scores("outside", scores)


def _next_step(saved: dict[str, str], variable: str) -> str:
    given = (f"{name}={value}" for name, value in saved.items() if name != variable)
    return f"Then:\n{shlex.join(['make', 'reproduce', *given])} {variable}=<folder of saved files>"


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (HighlightsError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to carry on.")
