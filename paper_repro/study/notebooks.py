"""What the numbered notebooks start from: results to show, and material for worked examples."""

import os
from collections.abc import Sequence

import pandas as pd
from IPython.display import Markdown, display

from paper_repro.core.errors import HighlightsError, SetupError
from paper_repro.core.files import WEIGHTS
from paper_repro.core.parse import Parser
from paper_repro.core.story import Record, Story
from paper_repro.core.templates import escape_markdown
from paper_repro.core.words import one_line
from paper_repro.corpus.sample import sample_records
from paper_repro.parsing.java import find_program
from paper_repro.reading.checks import check_article
from paper_repro.reading.cleaning import clean
from paper_repro.study.evaluation.results import Results, read_frame
from paper_repro.study.run import ROOT, Run
from paper_repro.study.workers import sentences_of, shared_parser
from paper_repro.tool.model_file import load_model
from paper_repro.tool.systems import Resources

BUILDING = "STORY_HIGHLIGHTS_BUILDING"
_STORIES = {
    "cnn": "real CNN stories",
    "own": "your own corpus",
    "sample": "the model-written **SAMPLE** stories, so its scores mean nothing",
}


def open_results(folder: str | None) -> tuple[Results, Run | None]:
    """The results to show, and the run to build. There is one only when the Makefile is at work."""
    pd.set_option("display.max_colwidth", None)
    if not folder or not (ROOT / folder / "settings").exists():
        absent = f"There is no run in {escape_markdown(folder)}. " if folder else ""
        say(f"*{absent}Results shown: the committed ones in `results/`, from real CNN stories.*")
        return Results(ROOT / "results"), None
    run = Run((ROOT / folder).resolve())
    say(f"*Results shown: those of a run on {_STORIES[run.settings('01_corpus')['kind']]}.*")
    return run, run if os.environ.get(BUILDING) == str(run.folder) else None


def say(*sentences: str) -> None:
    display(Markdown(" ".join(sentences)))


def example_story(name_or_text: str, highlights: Sequence[str] = ()) -> Story:
    """A model-written sample story by its name, or the reader's own article."""
    records = {record.id: record for record in sample_records()}
    if len(name_or_text.split()) < 2 and name_or_text not in records:
        raise HighlightsError(f"Give an article, or one of: {', '.join(records)}.")
    record = records.get(name_or_text) or Record("yours", name_or_text, None, tuple(highlights))
    check_article(record.article)
    return clean(record)


def example_kit(given: Story | str) -> Resources:
    """The shipped weights, and a parser for this story or sentence. The sample needs no Java."""
    parser = _parser([one_line(given)] if isinstance(given, str) else sentences_of([given]))
    names = (parser.name, "coverage", "briefing")
    paper, coverage, briefing = (load_model(WEIGHTS / f"{n}.json") for n in names)
    return Resources(parser, paper.paper, coverage.coverage, briefing.briefing)


def model_ratings() -> pd.DataFrame:
    """The stored answers of language models to Table 4's questions."""
    return read_frame(WEIGHTS.parents[1] / "results/data" / "model-table4.csv")


def _parser(sentences: Sequence[str]) -> Parser:
    if (stanford := shared_parser("stanford")).missing(sentences):
        try:
            find_program("java"), find_program("mvn")
        except SetupError:
            say("*There is no Java or no Maven, so spaCy parses this. It builds no phrase tree.*")
            return shared_parser("spacy")
        say("*Stanford's parser is reading new text. Its very first use fetches 0.5 GB.*")
    return stanford
