"""Section 5, Baselines: the sentence ILP, equations (2a) to (2d)."""

from collections.abc import Sequence

from paper_repro.core.cut import whole
from paper_repro.core.highlight import NO_LIMITS, Limits, Outcome
from paper_repro.core.solver import problem
from paper_repro.core.words import content_stems, count_tokens, count_words
from paper_repro.paper.document import Document
from paper_repro.paper.features import Featuriser
from paper_repro.paper.generation import break_ties, solve_or_relax
from paper_repro.paper.parameters import PAPER, Parameters
from paper_repro.paper.phrase_ilp import (
    Candidate,
    Solution,
    cover_topics,
    limit_highlights,
    limit_words,
    solved,
)
from paper_repro.paper.salience import PaperModel


def choose_sentences(
    sentences: Sequence[Candidate],
    topics: Sequence[str],
    most: int,
    limits: Limits = NO_LIMITS,
    fewest: int = 0,
) -> Solution | None:
    with problem() as model:
        x = [model.addVar(vtype="B", obj=each.salience) for each in sentences]  # (2a), (2d)
        for each, x_i in zip(sentences, x, strict=True):
            if limits.max_chars and each.chars > limits.max_chars:
                model.chgVarUb(x_i, 0)
        cover_topics(model, x, sentences, topics)  # (2b)
        limit_highlights(model, x, fewest, most)  # (2c)
        limit_words(model, x, sentences, limits)
        return solved(model, x)


def decode_sentences(
    document: Document,
    model: PaperModel,
    parameters: Parameters = PAPER,
    limits: Limits = NO_LIMITS,
) -> Outcome:
    featuriser = Featuriser(document, model.frequencies)
    printed = [whole(sentence) for sentence in document.story.sentences]
    candidates = [
        Candidate(
            index,
            model.sentence.distance(features),
            count_tokens(line.text),
            frozenset(content_stems(line.text)),
            words=count_words(line.text),
            chars=len(line.text),
        )
        for index, (line, features) in enumerate(zip(printed, featuriser.sentences(), strict=True))
    ]
    candidates = break_ties(candidates, 0.0, parameters.tie_seed)
    most = limits.count or parameters.baseline_sentences
    return solve_or_relax(
        document.story,
        lambda topics, within, fewest: choose_sentences(candidates, topics, most, within, fewest),
        lambda chosen: [printed[index] for index in chosen],
        featuriser.ranked[: parameters.topic_words],
        limits,
    )
