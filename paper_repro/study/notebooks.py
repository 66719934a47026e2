"""What a numbered notebook starts from: a folder to work in, and a story for its examples."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from IPython.display import Markdown, display

from paper_repro.core.errors import HighlightsError, SetupError
from paper_repro.core.files import private_folder
from paper_repro.core.parse import Parser
from paper_repro.core.story import Record, Story
from paper_repro.core.templates import escape_markdown
from paper_repro.core.words import one_line
from paper_repro.corpus.sample import sample_records
from paper_repro.parsing.java import find_program
from paper_repro.reading.checks import check_article
from paper_repro.reading.cleaning import clean
from paper_repro.study.evaluation.results import ROOT, load_results
from paper_repro.study.run import Run
from paper_repro.study.variables import Variables
from paper_repro.study.workers import shared_parser

_SCRATCH = Path("runs", "scratch")
_OF_MAKE = ("MAKEFLAGS", "MAKELEVEL", "MFLAGS", *map(str.upper, Variables.model_fields))


def start(name: str, source: str | None, target: str | None, after: str | None = None) -> Run:
    """The folder to work in: `target`, or else a scratch copy of the run `source`.

    With no `source`, that is the sample, which Make builds as far as the notebook `after`.
    """
    pd.set_option("display.max_colwidth", None)
    if target:
        return Run((ROOT / target).resolve())
    found = load_results(source).folder if source else _sample(after) if after else None
    folder = ROOT / _SCRATCH / name
    if found and found.resolve() == folder.resolve():
        raise HighlightsError(f"RUN = {source!r} is this notebook's own scratch folder.")
    shutil.rmtree(folder, ignore_errors=True)
    private_folder(folder)
    said = f"This notebook saves in `{_SCRATCH / name}`."
    if found:
        said += f" It starts from a copy of {escape_markdown(source or 'a run on the sample')}."
        for part in ("work", "data", "scores", "settings", "study"):
            if (found / part).is_dir():
                shutil.copytree(found / part, folder / part)
    say(f"*{said}*")
    return Run(folder)


def say(*sentences: str) -> None:
    display(Markdown(" ".join(filter(None, sentences))))


def example_story(name_or_text: str, highlights: Sequence[str] = ()) -> Story:
    """A model-written sample story by its name, or the reader's own article."""
    records = {record.id: record for record in sample_records()}
    if len(name_or_text.split()) < 2 and name_or_text not in records:
        raise HighlightsError(f"Give an article, or one of: {', '.join(records)}.")
    record = records.get(name_or_text) or Record("yours", name_or_text, None, tuple(highlights))
    check_article(record.article)
    return clean(record)


def example_parser(run: Run, given: Story | str) -> Parser:
    """The run's parser, or spaCy for a new text where there is no Java."""
    parser = run.parser()
    sentences = [given] if isinstance(given, str) else [each.text for each in given.sentences]
    if parser.name == "stanford" and parser.missing(map(one_line, sentences)):
        try:
            find_program("java"), find_program("mvn")
        except SetupError:
            say("*There is no Java or no Maven, so spaCy parses this. It builds no phrase tree.*")
            return shared_parser("spacy")
        print(
            "Stanford's parser is reading new text. Its first use fetches 0.5 GB.", file=sys.stderr
        )
    return parser


def _sample(after: str) -> Path:
    folder = _SCRATCH / "sample"
    command = ["make", f"notebook-{after}", "DATA=sample", f"RESULTS={folder}"]
    # The environment is the one that is running, so Make must not build another.
    command += [f"PYTHON={sys.executable}", "READY="]
    environment = {name: value for name, value in os.environ.items() if name not in _OF_MAKE}
    said = []
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as make:
        for line in make.stdout or ():
            said.append(line)
            if line.startswith("Running"):
                print(line.strip(), "on the sample, once")
    if make.returncode:
        raise HighlightsError(f"The earlier notebooks failed on the sample.\n{''.join(said[-9:])}")
    return ROOT / folder
