"""Stage 2: every sentence parsed, and the paper's example sentence for Figures 1 and 2."""

import sys
from functools import partial

import pandas as pd

from paper_repro.core.cut import cut
from paper_repro.core.errors import HighlightsError, SetupError
from paper_repro.core.parse import Parse, Parser
from paper_repro.core.story import Sentence, Story
from paper_repro.corpus.names import CONFIRM, MAIN
from paper_repro.corpus.sample import sample_records
from paper_repro.paper.document import analyse
from paper_repro.paper.phrases import merge
from paper_repro.parsing.parsers import parse_all
from paper_repro.reading.cleaning import clean
from paper_repro.study.run import SPLITS, Run
from paper_repro.study.stages import stage
from paper_repro.study.workers import map_in_parallel, parse_ahead, sentences_of

EXAMPLE = "But whites remain less optimistic, the survey found."
_MOST_OUTPUTS = 20_000


def parse_corpus(run: Run) -> pd.DataFrame:
    _parse(run)
    return run.data("parses")


@stage("parses")
def _parse(run: Run) -> None:
    # Captions too, for the ablation that leaves them in, and the sample for worked examples.
    stories = [story for split in SPLITS for story in run.stories(MAIN, split, captions=True)]
    parse_ahead(run.parser(modern=True), stories, run.jobs)
    stories += run.stories(CONFIRM, "test") if run.has_stories(CONFIRM) else []
    stories += map(clean, sample_records()[:2])
    try:
        checked = run.parser().check(sentences_of(stories), run.about["seed"])
    except SetupError as error:
        checked = 0
        print(f"The shipped parses are used unchecked. {error}", file=sys.stderr)
    run.save_facts("recheck", {"sentences": checked})
    parse_ahead(run.parser(), stories, run.jobs)
    rows = []
    for split in SPLITS:
        counted = map_in_parallel(
            partial(_count, run.parser()), run.stories(MAIN, split), run.jobs, split, 40
        )
        rows.append((split, *map(sum, zip(*counted, strict=True))))
    example = parse_example(run)
    run.save_facts("example", {"tokens": example.tokens, "tree": example.tree})
    run.save_data(
        "parses", pd.DataFrame(rows, columns=["split", "sentences", "unparsed", "phrases"])
    )
    run.save_work("parsers", {key: run.about[key] for key in ("parser", "modern_parser")})


def _count(parser: Parser, story: Story) -> tuple[int, int, int]:
    document = analyse(story, parser)
    failed = sum(parse.failed for parse in document.parses)
    return len(document.parses), failed, sum(map(len, document.phrases))


def parse_example(run: Run) -> Parse:
    return parse_all(run.parser(), [EXAMPLE])[0]


def possible_outputs(text: str, parse: Parse) -> list[str]:
    """Every choice of phrases that (1f) allows, in print."""
    if any(text[t.start : t.end].split() != t.text.split() for t in parse.tokens):
        raise HighlightsError("That is the parse of another sentence. Parse this one first.")
    phrases, choices = merge(parse), {frozenset[int]()}
    for number in range(len(phrases)):
        needed = [number]
        for each in needed:
            needed += [other for other in phrases[each].needs if other not in needed]
        choices |= {choice.union(needed) for choice in choices}
        if len(choices) > _MOST_OUTPUTS:
            raise HighlightsError(f"This sentence has over {_MOST_OUTPUTS:,} outputs. Shorten it.")
    tokens = (sorted(i for n in choice for i in phrases[n].tokens) for choice in choices if choice)
    return [
        cut(Sentence(text, 0), parse, each).text
        for each in sorted(tokens, key=lambda t: (len(t), t))
    ]
