"""The one table of systems and their variants, read by the tool, the study and the report."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from paper_repro.core.highlight import NO_LIMITS, Limits, Outcome
from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.corpus.names import CONFIRM, DUC, MAIN, MODERN
from paper_repro.ours.briefing.model import BriefingModel
from paper_repro.ours.briefing.system import brief
from paper_repro.ours.coverage.concepts import READ_SENTENCES, ConceptModel
from paper_repro.ours.coverage.ilp import Style
from paper_repro.ours.coverage.system import DEFAULT_STYLE, cover
from paper_repro.ours.guards.rule import NO_GUARDS
from paper_repro.paper.document import analyse
from paper_repro.paper.generation import decode_phrases, score_phrases
from paper_repro.paper.lead import first_words, lead
from paper_repro.paper.parameters import PAPER, Parameters
from paper_repro.paper.salience import PaperModel
from paper_repro.paper.sentence_ilp import decode_sentences

_HUNDRED_WORDS = Limits(max_words=100)
_LONG = replace(DEFAULT_STYLE, most_lines=100, parsed_sentences=12)


@dataclass(frozen=True)
class Resources:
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
    write: Callable[[Story, Resources], Outcome]
    corpora: tuple[str, ...]
    weights: str | None = None
    tuning: Tuning | None = None
    in_tool: bool = False
    reads: int = 1000
    titles: bool = False


def _lead(story: Story, resources: Resources) -> Outcome:
    return lead(story, resources.limits, resources.parameters.baseline_sentences)


def _lead_tuned(story: Story, resources: Resources) -> Outcome:
    return first_words(story, int(resources.setting))


def _sentence(story: Story, resources: Resources) -> Outcome:
    assert resources.parser and resources.paper
    document = analyse(story, resources.parser, resources.paper.counting)
    return decode_sentences(document, resources.paper, resources.parameters, resources.limits)


def _phrase(story: Story, resources: Resources, **changes: Any) -> Outcome:
    assert resources.parser and resources.paper
    document = analyse(story, resources.parser, resources.paper.counting)
    scored = score_phrases(document, resources.paper)
    return decode_phrases(
        document, scored, replace(resources.parameters, **changes), resources.limits
    )


def _phrase_calibrated(story: Story, resources: Resources) -> Outcome:
    return _phrase(story, resources, offset=resources.setting)


def _phrase_100(story: Story, resources: Resources) -> Outcome:
    any_lines = {"max_highlights": 100, "total_tokens": 1000, "firm_minimum": True}
    return _phrase(
        story, replace(resources, limits=_HUNDRED_WORDS), offset=resources.setting, **any_lines
    )


def _coverage(story: Story, resources: Resources, style: Style = DEFAULT_STYLE) -> Outcome:
    assert resources.parser and resources.coverage
    return cover(
        story, resources.coverage.predict(story), resources.parser, style, resources.limits
    )


def _coverage_100(story: Story, resources: Resources) -> Outcome:
    style = replace(_LONG, word_cost=resources.setting)
    return _coverage(story, replace(resources, limits=_HUNDRED_WORDS), style)


def _briefing(story: Story, resources: Resources) -> Outcome:
    assert resources.parser and resources.briefing
    return brief(story, resources.briefing, resources.parser, resources.limits)


def _coverage_unguarded(story: Story, resources: Resources) -> Outcome:
    return _coverage(story, resources, Style(guards=NO_GUARDS))


SYSTEMS = {
    "lead": System("Leading-3", _lead, (MAIN, CONFIRM, MODERN, DUC), in_tool=True),
    "first-100": System("First 100 words", lambda story, _: first_words(story, 100), (DUC,)),
    "lead-tuned": System(
        "Lead, tuned length", _lead_tuned, (MODERN,), tuning=Tuning("words", 20, 90, None)
    ),
    "sentence": System("ILP sentence", _sentence, (MAIN, CONFIRM, DUC), "paper", in_tool=True),
    "phrase": System("ILP phrase", _phrase, (MAIN, CONFIRM, MODERN, DUC), "paper", in_tool=True),
    "phrase-calibrated": System(
        "ILP phrase, calibrated",
        _phrase_calibrated,
        (MAIN, CONFIRM),
        "paper",
        Tuning("calibrated", -0.5, 1.5, "the paper's tokens"),
    ),
    "phrase-100": System(
        "ILP phrase, 100 words",
        _phrase_100,
        (DUC,),
        "paper",
        Tuning("hundred", -0.5, 1.5, "nearly 100 words"),
    ),
    "phrase-titled": System("ILP phrase, real titles", _phrase, (DUC,), "paper", titles=True),
    "briefing": System(
        "Briefing", _briefing, (MAIN, MODERN), "briefing", in_tool=True, reads=READ_SENTENCES
    ),
    "coverage": System(
        "Coverage", _coverage, (MAIN, MODERN), "coverage", in_tool=True, reads=READ_SENTENCES
    ),
    "coverage-unguarded": System("Coverage, no guards", _coverage_unguarded, (MODERN,), "coverage"),
    "coverage-100": System(
        "Coverage, 100 words",
        _coverage_100,
        (DUC,),
        "coverage",
        Tuning("word_cost", 0.0, DEFAULT_STYLE.word_cost, "nearly 100 words"),
    ),
}
DEFAULT_SYSTEM = "briefing"
WITHOUT_ITS_WEIGHTS = "coverage"


def is_ours(name: str) -> bool:
    """Whether it goes beyond the paper, and so stays out of the paper's tables."""
    return name in SYSTEMS and SYSTEMS[name].weights not in (None, "paper")


def systems_on(corpus: str, *, ours: bool = False) -> list[str]:
    return [n for n, each in SYSTEMS.items() if corpus in each.corpora and is_ours(n) == ours]
