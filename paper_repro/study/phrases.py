"""Stage 2: every sentence parsed, and the paper's example sentence for Figures 1 and 2."""

from itertools import product

import pandas as pd

from paper_repro.corpus.cleaning import clean
from paper_repro.corpus.names import MAIN
from paper_repro.corpus.sample import sample_records
from paper_repro.corpus.story import Sentence
from paper_repro.lines.cut import cut
from paper_repro.study.run import SPLITS, Run
from paper_repro.study.stages import stage
from paper_repro.study.workers import parse_ahead
from paper_repro.syntax.document import analyse
from paper_repro.syntax.parse import Parse
from paper_repro.syntax.parsers import parse_all
from paper_repro.syntax.phrases import merge

EXAMPLE = "But whites remain less optimistic, the survey found."


def parse_corpus(run: Run) -> pd.DataFrame:
    _parse(run)
    return run.data("parses")


@stage("parses")
def _parse(run: Run) -> None:
    # Captions too, for the ablation that leaves them in, and the sample for worked examples.
    stories = [story for split in SPLITS for story in run.stories(MAIN, split, captions=True)]
    parse_ahead(run.parser(), [*stories, *map(clean, sample_records()[:2])])
    parse_ahead(run.parser(modern=True), stories)
    rows = []
    for split in SPLITS:
        documents = [analyse(story, run.parser()) for story in run.stories(MAIN, split)]
        parses = [parse for document in documents for parse in document.parses]
        phrases = sum(len(each) for document in documents for each in document.phrases)
        rows.append((split, len(parses), sum(parse.failed for parse in parses), phrases))
    example = parse_example(run)
    run.save_facts("example", {"tokens": example.tokens, "tree": example.tree})
    run.save_data(
        "parses", pd.DataFrame(rows, columns=["split", "sentences", "unparsed", "phrases"])
    )
    run.save_work("parsers", {key: run.about[key] for key in ("parser", "modern_parser")})


def parse_example(run: Run) -> Parse:
    return parse_all(run.parser(), [EXAMPLE])[0]


def possible_outputs(text: str, parse: Parse) -> list[str]:
    """Every choice of phrases that (1f) allows, by trying them all."""
    phrases, outputs = merge(parse), []
    for choice in product((False, True), repeat=len(phrases)):
        chosen = [phrase for phrase, taken in zip(phrases, choice, strict=True) if taken]
        if chosen and all(choice[needed] for phrase in chosen for needed in phrase.needs):
            tokens = sorted(index for phrase in chosen for index in phrase.tokens)
            outputs.append(cut(Sentence(text, 0), parse, tokens).text)
    return outputs
