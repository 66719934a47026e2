"""The one table of systems and their variants, read by the tool, the study and the report."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from paper_repro.briefing.model import BriefingModel
from paper_repro.briefing.system import brief
from paper_repro.corpus.names import CONFIRM, DUC, MAIN, MODERN
from paper_repro.corpus.story import Story
from paper_repro.coverage.concepts import READ_SENTENCES, ConceptModel
from paper_repro.coverage.ilp import Style
from paper_repro.coverage.system import DEFAULT_STYLE, cover
from paper_repro.decoding.paper_systems import (
    decode_phrases,
    decode_sentences,
    first_words,
    lead,
    score_phrases,
)
from paper_repro.decoding.parameters import PAPER, Parameters
from paper_repro.guards.rule import NO_GUARDS
from paper_repro.lines.highlight import NO_LIMITS, Limits, Outcome
from paper_repro.salience.svm import PaperModel
from paper_repro.syntax.document import analyse
from paper_repro.syntax.parse import Parser

_HUNDRED_WORDS = Limits(max_words=100)
_LONG = replace(DEFAULT_STYLE, most_lines=100, longest_line=45, parsed_sentences=20)


@dataclass(frozen=True)
class Kit:
    """What a system works with. `setting` is the number that its `Tuning` found."""

    parser: Parser | None = None
    paper: PaperModel | None = None
    coverage: ConceptModel | None = None
    briefing: BriefingModel | None = None
    parameters: Parameters = PAPER
    limits: Limits = NO_LIMITS
    setting: float = 0.0


class Tuning(NamedTuple):
    """One number, set on development stories: by a mean length, or with no `aim` by ROUGE-1."""

    name: str
    low: float
    high: float
    aim: str | None


@dataclass(frozen=True)
class System:
    """The study scores it on `corpora`. `weights` names the part of a model that it needs."""

    label: str
    write: Callable[[Story, Kit], Outcome]
    corpora: tuple[str, ...]
    weights: str | None = None
    tuning: Tuning | None = None
    in_tool: bool = False
    reads: int = 1000
    titles: bool = False


def _lead(story: Story, kit: Kit) -> Outcome:
    return lead(story, kit.limits, kit.parameters.baseline_sentences)


def _sentence(story: Story, kit: Kit) -> Outcome:
    assert kit.parser and kit.paper
    return decode_sentences(analyse(story, kit.parser), kit.paper, kit.parameters, kit.limits)


def _phrase(story: Story, kit: Kit, **changes: Any) -> Outcome:
    assert kit.parser and kit.paper
    document, parameters = (
        analyse(story, kit.parser, kit.paper.counting),
        replace(kit.parameters, **changes),
    )
    return decode_phrases(document, score_phrases(document, kit.paper), parameters, kit.limits)


def _phrase_100(story: Story, kit: Kit) -> Outcome:
    any_lines = {"max_highlights": 100, "total_tokens": 1000, "firm_minimum": True}
    return _phrase(story, replace(kit, limits=_HUNDRED_WORDS), offset=kit.setting, **any_lines)


def _coverage(story: Story, kit: Kit, style: Style = DEFAULT_STYLE) -> Outcome:
    assert kit.parser and kit.coverage
    return cover(story, kit.coverage.predict(story), kit.parser, style, kit.limits)


def _coverage_100(story: Story, kit: Kit) -> Outcome:
    style = replace(_LONG, word_cost=kit.setting)
    return _coverage(story, replace(kit, limits=_HUNDRED_WORDS), style)


def _briefing(story: Story, kit: Kit) -> Outcome:
    assert kit.parser and kit.briefing
    return brief(story, kit.briefing, kit.parser, kit.limits)


# fmt: off
SYSTEMS = {
    "lead": System("Leading-3", _lead, (MAIN, CONFIRM, MODERN, DUC), in_tool=True),
    "first-100": System("First 100 words", lambda story, _: first_words(story, 100), (DUC,)),
    "lead-tuned": System(
        "Lead, tuned length", lambda story, kit: first_words(story, int(kit.setting)), (MODERN,),
        tuning=Tuning("words", 20, 90, None)),
    "sentence": System("ILP sentence", _sentence, (MAIN, CONFIRM, DUC), "paper", in_tool=True),
    "phrase": System("ILP phrase", _phrase, (MAIN, CONFIRM, MODERN, DUC), "paper", in_tool=True),
    "phrase-calibrated": System(
        "ILP phrase, calibrated", lambda story, kit: _phrase(story, kit, offset=kit.setting),
        (MAIN, CONFIRM), "paper", Tuning("calibrated", -0.5, 1.5, "the paper's tokens")),
    "phrase-100": System(
        "ILP phrase, 100 words", _phrase_100, (DUC,), "paper",
        Tuning("hundred", -0.5, 1.5, "nearly 100 words")),
    "phrase-titled": System("ILP phrase, real titles", _phrase, (DUC,), "paper", titles=True),
    "briefing": System(
        "Briefing", _briefing, (MAIN, MODERN), "briefing", in_tool=True, reads=READ_SENTENCES),
    "coverage": System(
        "Coverage", _coverage, (MAIN, MODERN), "coverage", in_tool=True, reads=READ_SENTENCES),
    "coverage-unguarded": System(
        "Coverage, no guards", lambda story, kit: _coverage(story, kit, Style(guards=NO_GUARDS)),
        (MODERN,), "coverage"),
    "coverage-100": System(
        "Coverage, 100 words", _coverage_100, (DUC,), "coverage",
        Tuning("word_cost", 0.0, DEFAULT_STYLE.word_cost, "nearly 100 words")),
}
# fmt: on
DEFAULT_SYSTEM = "briefing"
WITHOUT_ITS_WEIGHTS = "coverage"


def is_ours(name: str) -> bool:
    """Whether it goes beyond the paper, and so stays out of the paper's tables."""
    return name in SYSTEMS and SYSTEMS[name].weights not in (None, "paper")


def systems_on(corpus: str, *, ours: bool = False) -> list[str]:
    return [n for n, each in SYSTEMS.items() if corpus in each.corpora and is_ours(n) == ours]
