"""Fits the network that grades cuts."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from paper_repro.core.files import write_json
from paper_repro.core.parse import Parser
from paper_repro.core.words import content_stems
from paper_repro.ours.briefing.features import Sentences
from paper_repro.ours.briefing.grader import GRADER, describe
from paper_repro.ours.cutter import propose, words_of
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.network import Features, fit_network
from paper_repro.ours.training.cutter import kept_nodes
from paper_repro.ours.training.labels import Labelled
from paper_repro.parsing.parsers import parse_all

_HARM = {3: 0.0, 2: 0.25, 1: 0.7, 0: 1.0}


def graded_cuts(
    labelled: Labelled, rarity: dict[str, float], parser: Parser
) -> Iterator[tuple[Features, float]]:
    """Those that the shipped cutter proposes, since its doubt is a feature."""
    story, lead = labelled.story, labelled.lines[0].sentence
    weights = Sentences(story, rarity).weights
    main_news = frozenset(content_stems(story.sentences[lead].text))
    for index in dict.fromkeys(line.sentence for line in labelled.lines):
        text, told = story.sentences[index].text, None if index == lead else main_news
        (parse,) = parse_all(parser, [text])
        s, words = Syntax(text, parse), words_of(text, parse)
        doubts = {cut.tokens: cut.doubt for cut in propose(text, parse, told)}
        for line in (each for each in labelled.lines if each.sentence == index):
            tokens = tuple(t for node in kept_nodes(text, parse, line) for t in words[node - 1])
            if line.grade is not None and tokens in doubts:
                row = describe(s, frozenset(tokens), doubts[tokens], weights, told)
                yield row, _HARM[line.grade]


def train_grader(examples: Sequence[tuple[Features, float]], folder: Path) -> None:
    rows, harms = zip(*examples, strict=True)
    network = fit_network(rows, harms, penalty=0.5, passes=20, rarest=15)
    write_json(folder / GRADER, "grader", network.stored(), indent=None)
