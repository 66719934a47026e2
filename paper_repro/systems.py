"""The four systems behind one protocol, for the study and the tool alike."""

from typing import Protocol

from paper_repro.corpus.story import Story
from paper_repro.decoding.coverage.ilp import Style
from paper_repro.decoding.coverage.system import DEFAULT_STYLE, cover
from paper_repro.decoding.highlight import NO_LIMITS, Limits, Outcome
from paper_repro.decoding.paper_systems import decode_phrases, decode_sentences, lead, score_phrases
from paper_repro.decoding.parameters import PAPER, Parameters
from paper_repro.salience.concepts import ConceptModel
from paper_repro.salience.svm import PaperModel
from paper_repro.syntax.document import analyse
from paper_repro.syntax.parse import Parser


class System(Protocol):
    def __call__(self, story: Story, limits: Limits = NO_LIMITS) -> Outcome: ...


def lead_system(parameters: Parameters = PAPER) -> System:
    return lambda story, limits=NO_LIMITS: lead(story, limits, parameters.baseline_sentences)


def sentence_system(parser: Parser, model: PaperModel, parameters: Parameters = PAPER) -> System:
    def system(story: Story, limits: Limits = NO_LIMITS) -> Outcome:
        return decode_sentences(analyse(story, parser), model, parameters, limits)

    return system


def phrase_system(parser: Parser, model: PaperModel, parameters: Parameters = PAPER) -> System:
    def system(story: Story, limits: Limits = NO_LIMITS) -> Outcome:
        document = analyse(story, parser)
        return decode_phrases(document, score_phrases(document, model), parameters, limits)

    return system


def coverage_system(parser: Parser, model: ConceptModel, style: Style = DEFAULT_STYLE) -> System:
    def system(story: Story, limits: Limits = NO_LIMITS) -> Outcome:
        return cover(story, model.predict(story), parser, style, limits)

    return system
