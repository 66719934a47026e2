"""The ILP of `briefing`: each line's worth, less its length, cuts, unclear words and repeats."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from pyscipopt import Expr, Model, quicksum

from paper_repro.core.highlight import Limits
from paper_repro.core.solver import problem, solve, stopped_early
from paper_repro.core.words import content_stems
from paper_repro.ours.guards.constraints import (
    Choices,
    Key,
    Size,
    explainers,
    keep_antecedents,
    line_words,
    measure,
    respect_frames,
    respect_limits,
)
from paper_repro.ours.guards.frames import CORE, Frame
from paper_repro.ours.guards.parts import Part

_INSISTENT, _WHERE_IT_FITS = 50.0, 3.5
# Roughly in proportion to how much likelier the judged sentences were to be unclear with each.
_UNCLEAR = {
    "this-or-that": 1.4, "stranger": 1.4, "bare-name": 1.1, "amount-of-what": 1.1,
    "he-or-she": 1.1, "it-or-they": 0.9, "the-what": 0.8, "known-name": 0.3, "known-noun": 0.3,
}  # fmt: skip
_OTHERWISE_UNCLEAR = 0.7
_AFTER_ITS_NEIGHBOUR = 0.3
_LITTLE_SHARED, _MOSTLY_SHARED = 0.25, 0.6


@dataclass(frozen=True)
class Costs:
    """In log odds. The defaults were set by model ratings of development stories."""

    word: float = 0.05
    easy_line: int = 24
    word_beyond: float = 0.05
    cut: float = 0.38
    sure: float = 0.77
    unsure: float = 3.0
    rewrite: float = 2.0
    identity: float = 1.5
    unclear: float = 0.9
    depth: float = 0.2
    flow: float = 0.2
    repeat: float = 3.0
    shortest_line: int = 8
    lines: int = 3


def choose_units(
    frames: Sequence[Frame], worth: Mapping[int, float], costs: Costs, limits: Limits
) -> tuple[set[Key], bool]:
    """The chosen units, and whether the solver stopped early. `worth` is by sentence."""
    sizes = [measure(frame) for frame in frames]
    gains = {(f, u): -costs.word * n for f, size in enumerate(sizes) for u, n in size.words.items()}
    # Within a total of words, two good lines are better than three that lack the main news.
    line = _WHERE_IT_FITS if limits.max_words and not limits.count else _INSISTENT
    for f, frame in enumerate(frames):
        gains[f, CORE] += line + worth[frame.sentence] + costs.rewrite * math.log(frame.chance)
        gains[f, CORE] -= costs.depth * math.log1p(frame.sentence)
        # A cut is paid for by what held the part: cost * (x[holder] - x[unit]).
        for unit, part in frame.parts.items():
            cost = _cost_of_cutting(frame, part, frames[0], costs)
            gains[f, unit] += cost
            gains[f, frame.holder(unit)] -= cost
    with problem() as model:
        x = {key: model.addVar(vtype="B", obj=gain) for key, gain in gains.items()}
        respect_frames(model, x, frames)
        keep_antecedents(model, x, frames)
        respect_limits(model, x, sizes, limits)
        _count_lines(model, x, frames, limits.count or costs.lines)
        _pay_for_length(model, x, sizes, costs)
        _pay_for_unclear_words(model, x, frames, sizes, costs)
        _weigh_pairs(model, x, frames, costs)
        if not solve(model):
            return set(), True
        return {key for key in x if model.getVal(x[key]) > 0.5}, stopped_early(model)


def _cost_of_cutting(frame: Frame, part: Part, lead: Frame, costs: Costs) -> float:
    cost = 0.0
    if part.chance < costs.sure:
        cost += costs.unsure * (1 - math.log(part.chance))
    if part.kind != "bracket":
        cost += costs.cut
    if _says_who(frame, part, lead):
        cost += costs.identity
    return cost


def _says_who(frame: Frame, part: Part, lead: Frame) -> bool:
    """A title or apposition is all that a reader may learn of a name that the lead lacks."""
    s, name = frame.syntax, part.above
    if part.kind not in ("appos", "title") or not s.tag[name].startswith("NNP"):
        return False
    titled = part.kind == "appos" and any(
        s.word[i] == s.written([i]) for i in s.dependents(name, "nn")
    )
    known = frame.sentence != lead.sentence and s.word[name] in lead.syntax.word
    return not (titled or known or s.tag[part.head] in ("CD", "NNP") and len(part.words) < 3)


def _shown(x: Choices, frames: Sequence[Frame], sentence: int) -> Expr:
    return quicksum(x[f, CORE] for f, frame in enumerate(frames) if frame.sentence == sentence)


def _count_lines(model: Model, x: Choices, frames: Sequence[Frame], lines: int) -> None:
    """One line a sentence. The lower bound is a bonus, so that a story gives what it can."""
    model.addCons(quicksum(x[f, CORE] for f in range(len(frames))) <= lines)
    model.addCons(
        model.addVar(ub=1, obj=_INSISTENT) <= quicksum(x[f, CORE] for f in range(len(frames)))
    )
    for sentence in {frame.sentence for frame in frames}:
        model.addCons(_shown(x, frames, sentence) <= 1)


def _pay_for_length(model: Model, x: Choices, sizes: Sequence[Size], costs: Costs) -> None:
    for f, size in enumerate(sizes):
        words = line_words(x, f, size)
        if sum(size.words.values()) > costs.easy_line:
            beyond = model.addVar(obj=-costs.word_beyond)
            model.addCons(beyond >= words - costs.easy_line * x[f, CORE])
        if size.words[CORE] < costs.shortest_line:
            short = model.addVar(obj=-3 * costs.word_beyond)
            model.addCons(short >= costs.shortest_line * x[f, CORE] - words)


def _pay_for_unclear_words(
    model: Model, x: Choices, frames: Sequence[Frame], sizes: Sequence[Size], costs: Costs
) -> None:
    """A line pays for each word whose introduction was left out, less after its own neighbour."""
    for f, frame in enumerate(frames):
        neighbour = (1 - _AFTER_ITS_NEIGHBOUR) * _shown(x, frames, frame.sentence - 1)
        for word in frame.unclear:
            unsettled = model.addVar(
                obj=-costs.unclear * _UNCLEAR.get(word.rule, _OTHERWISE_UNCLEAR)
            )
            settled = quicksum(x[key] for key in explainers(frames, sizes, f, word.wanted))
            model.addCons(unsettled >= x[f, word.unit] - settled - neighbour)


def _weigh_pairs(model: Model, x: Choices, frames: Sequence[Frame], costs: Costs) -> None:
    """Two lines pay for repeating each other, and gain if the article has them side by side."""
    held = {frame.sentence: set(content_stems(frame.syntax.text)) for frame in frames}
    for a, b in combinations(held, 2):
        shown = _shown(x, frames, a), _shown(x, frames, b)
        shared = len(held[a] & held[b]) / (1 + min(len(held[a]), len(held[b])))
        if shared > _LITTLE_SHARED:
            cost = costs.repeat * (shared - _LITTLE_SHARED) * (5 if shared > _MOSTLY_SHARED else 1)
            model.addCons(model.addVar(obj=-cost) >= quicksum(shown) - 1)
        if b == a + 1:
            both = model.addVar(obj=costs.flow)
            for each in shown:
                model.addCons(both <= each)
