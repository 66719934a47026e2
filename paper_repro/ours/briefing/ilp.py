"""The ILP of `briefing`: each line's worth, less its length, harm, unclear words and repeats."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from pyscipopt import Model, quicksum

from paper_repro.core.highlight import Limits
from paper_repro.core.words import content_stems
from paper_repro.ours.candidates import Candidate
from paper_repro.ours.choosing import Choices, explainers, gain, shown

_MAIN_NEWS, _INSISTENT, _WHERE_IT_FITS = 200.0, 50.0, 4.0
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

    easy_line: int = 17
    word_beyond: float = 0.12
    harm: float = 6.0
    unclear: float = 0.9
    depth: float = 0.5
    flow: float = 0.7
    repeat: float = 3.0
    lines: int = 3


def weigh_lines(
    worth: Mapping[Candidate, float], costs: Costs, limits: Limits, model: Model, x: Choices
) -> None:
    """One line leads with the main news. The count is a bonus, so a story gives what it can."""
    # Within a total of words, two good lines are better than three that are starved.
    line = _WHERE_IT_FITS if limits.max_words and not limits.count else _INSISTENT
    for each, x_i in x.items():
        length = costs.word_beyond * max(0, each.words - costs.easy_line)
        value = worth[each] - costs.harm * each.harm - length
        value -= costs.depth * math.log1p(each.sentence)
        gain(model, x_i, value + (_MAIN_NEWS if each.leads else line))
    model.addCons(quicksum(x[each] for each in x if each.leads) <= 1)
    model.addCons(quicksum(x.values()) <= (limits.count or max(costs.lines, len(limits.pin) + 1)))
    _pay_for_unclear_words(model, x, costs)
    _weigh_pairs(model, x, costs)


def _pay_for_unclear_words(model: Model, x: Choices, costs: Costs) -> None:
    """A line pays for each word whose introduction was left out, less after its own neighbour."""
    # The cuts of one sentence share most such words.
    holders: dict[tuple, list[Candidate]] = {}
    for each in x:
        for word in each.unclear:
            holders.setdefault((each.sentence, each.leads, word), []).append(each)
    for (sentence, leads, word), own in holders.items():
        cost = costs.unclear * _UNCLEAR.get(word.rule, _OTHERWISE_UNCLEAR)
        settled = quicksum(x[each] for each in explainers(x, own[0], word.wanted) if not leads)
        if not leads:
            settled += (1 - _AFTER_ITS_NEIGHBOUR) * shown(x, sentence - 1)
        model.addCons(model.addVar(obj=-cost) >= quicksum(x[each] for each in own) - settled)


def _weigh_pairs(model: Model, x: Choices, costs: Costs) -> None:
    """Two lines pay for repeating each other, and gain if the article has them side by side."""
    held = {each.sentence: set(content_stems(each.syntax.text)) for each in x}
    for a, b in combinations(sorted(held), 2):
        shared = len(held[a] & held[b]) / (1 + min(len(held[a]), len(held[b])))
        if shared > _LITTLE_SHARED:
            cost = costs.repeat * (shared - _LITTLE_SHARED) * (5 if shared > _MOSTLY_SHARED else 1)
            model.addCons(model.addVar(obj=-cost) >= shown(x, a) + shown(x, b) - 1)
        if b == a + 1:
            both = model.addVar(obj=costs.flow)
            model.addCons(both <= shown(x, a))
            model.addCons(both <= shown(x, b))
