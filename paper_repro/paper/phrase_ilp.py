"""Section 4, ILP model: equations (1a) to (1j)."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyscipopt import Model, Variable, quicksum

from paper_repro.core.highlight import NO_LIMITS, Limits
from paper_repro.core.solver import problem, solve, stopped_early
from paper_repro.paper.parameters import Parameters

Choices = Sequence[Variable]
# The solver's tolerances would swallow the small amounts that break ties.
_SCALE = 10_000


class Candidate(NamedTuple):
    """A phrase or a sentence. `needs` and `parent` count the whole document's candidates."""

    sentence: int
    salience: float
    length: int
    stems: frozenset[str] = frozenset()
    needs: tuple[int, ...] = ()
    words: int = 0
    chars: int = 0
    text: str = ""
    relation: str = ""
    parent: int | None = None


Extension = Callable[[Model, Choices, Sequence[Candidate]], None]
"""Adds constraints of its own to the model, given each phrase's variable."""


class Solution(NamedTuple):
    chosen: list[int]
    variables: int
    constraints: int
    seconds: float
    stopped_early: bool


def choose_phrases(
    phrases: Sequence[Candidate],
    topics: Sequence[str],
    parameters: Parameters,
    limits: Limits = NO_LIMITS,
    fewest: int = 0,
    extend: Extension | None = None,
) -> Solution | None:
    """None if the constraints cannot be met."""
    with problem(quick=extend is None) as model:
        x = [model.addVar(vtype="B", obj=phrase.salience) for phrase in phrases]  # (1a), (1i)
        groups: dict[int, list[int]] = {}
        for i, phrase in enumerate(phrases):
            groups.setdefault(phrase.sentence, []).append(i)
        y = [model.addVar(vtype="B") for _ in groups]  # (1j)
        _limit_total_length(model, x, phrases, parameters)
        for group, y_s in zip(groups.values(), y, strict=True):
            x_s, phrases_s = [x[i] for i in group], [phrases[i] for i in group]
            _limit_line_length(model, x_s, y_s, phrases_s, parameters)
            _open_a_highlight(model, x_s, y_s)
            _obey_line_limits(model, x_s, y_s, phrases_s, limits)
        cover_topics(model, x, phrases, topics)
        if parameters.grammar:
            _respect_dependencies(model, x, phrases)
        limit_highlights(model, y, fewest, parameters.max_highlights)
        limit_words(model, x, phrases, limits)
        if extend:
            extend(model, x, phrases)
        return solved(model, x)


def _limit_total_length(
    model: Model, x: Choices, phrases: Sequence[Candidate], parameters: Parameters
) -> None:
    """Equation (1b): the budget for all highlights."""
    total = quicksum(phrase.length * x_i for phrase, x_i in zip(phrases, x, strict=True))
    model.addCons(total <= parameters.total_tokens)


def _limit_line_length(
    model: Model, x: Choices, y: Variable, phrases: Sequence[Candidate], parameters: Parameters
) -> None:
    """Equations (1c) and (1d): a highlight is neither too long nor too short."""
    length = quicksum(phrase.length * x_i for phrase, x_i in zip(phrases, x, strict=True))
    model.addCons(length <= parameters.max_tokens * y)
    model.addCons(length >= parameters.min_tokens * y)


def cover_topics(
    model: Model, x: Choices, candidates: Sequence[Candidate], topics: Sequence[str]
) -> None:
    """Equations (1e) and (2b): each topic word appears."""
    for topic in topics:
        holders = (x_i for each, x_i in zip(candidates, x, strict=True) if topic in each.stems)
        model.addCons(quicksum(holders) >= 1)


def _respect_dependencies(model: Model, x: Choices, phrases: Sequence[Candidate]) -> None:
    """Equation (1f): a phrase brings along every phrase that it needs.

    The two grammar rules that say which those are, are `_needs` in phrases.py.
    """
    for phrase, x_i in zip(phrases, x, strict=True):
        for needed in phrase.needs:
            model.addCons(x_i <= x[needed])


def _open_a_highlight(model: Model, x: Choices, y: Variable) -> None:
    """Equation (1g): a chosen phrase makes its sentence a highlight."""
    for x_i in x:
        model.addCons(x_i <= y)


def limit_highlights(model: Model, y: Choices, fewest: int, most: int) -> None:
    """Equations (1h) and (2c). The paper has no lower bound."""
    model.addCons(quicksum(y) <= most)
    if fewest:
        model.addCons(quicksum(y) >= fewest)


def _obey_line_limits(
    model: Model, x: Choices, y: Variable, phrases: Sequence[Candidate], limits: Limits
) -> None:
    if limits.max_chars:
        chars = quicksum(phrase.chars * x_i for phrase, x_i in zip(phrases, x, strict=True))
        model.addCons(chars <= limits.max_chars * y)
    if not limits.compress:
        for x_i in x:
            model.addCons(x_i >= y)


def limit_words(model: Model, x: Choices, candidates: Sequence[Candidate], limits: Limits) -> None:
    if limits.max_words:
        words = quicksum(each.words * x_i for each, x_i in zip(candidates, x, strict=True))
        model.addCons(words <= limits.max_words)


def solved(model: Model, x: Choices) -> Solution | None:
    model.setObjective(_SCALE * model.getObjective())
    size, started = (model.getNVars(), model.getNConss()), time.perf_counter()
    if not solve(model):
        return None
    seconds = time.perf_counter() - started
    chosen = [index for index, x_i in enumerate(x) if model.getVal(x_i) > 0.5]
    return Solution(chosen, *size, seconds, stopped_early(model))
