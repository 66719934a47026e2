"""The ILP of `coverage`: expected words and word pairs covered, each once, less a cost a word."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from pyscipopt import Model, quicksum

from paper_repro.core.words import content_stems, stems_of
from paper_repro.ours.candidates import Candidate
from paper_repro.ours.choosing import Choices, explainers, gain, shown
from paper_repro.ours.coverage.concepts import pairs_of
from paper_repro.ours.guards.rule import Guards

# Below this chance, counting a concept twice does less harm than a variable does to speed.
_SLIGHT = 0.04
_LIKELIEST = 40
_SAME_CONTENT = 0.6


@dataclass(frozen=True)
class Style:
    """The length and the costs of the output. The defaults were set on development stories."""

    word_cost: float = 0.85
    pair_weight: float = 1.0
    repeat: float = 0.4
    doubt: float = 0.03
    line_bonus: float = 2.1
    fewest_lines: int = 3
    most_lines: int = 4
    parsed_sentences: int = 8
    guards: Guards = Guards()


def cover_concepts(chances: Mapping[str, float], style: Style, model: Model, x: Choices) -> None:
    # The surer the prediction, the more a word must be worth to earn its place.
    likeliest = sorted((p for concept, p in chances.items() if " " not in concept), reverse=True)
    cost = style.word_cost * sum(likeliest[:_LIKELIEST]) / _LIKELIEST
    gains = {each: -style.doubt * each.doubt - cost * each.words for each in x}
    for holders, value in _share_out(chances, style, gains).items():
        model.addCons(model.addVar(ub=1, obj=value) <= quicksum(x[each] for each in holders))
    for each, amount in gains.items():
        gain(model, x[each], amount)
    # The lower bound is a bonus, so that a story gives what it can.
    reached = model.addVar(vtype="I", ub=style.fewest_lines, obj=style.line_bonus)
    model.addCons(reached <= quicksum(x.values()))
    model.addCons(quicksum(x.values()) <= style.most_lines)
    _explain_references(model, x)
    if style.guards.grammar:
        _forbid_repeats(model, x)


def _share_out(
    chances: Mapping[str, float], style: Style, gains: dict[Candidate, float]
) -> dict[tuple[Candidate, ...], float]:
    """A concept of one sentence adds to its holders' gains. Others get a variable a set of them."""
    holders: dict[str, list[Candidate]] = defaultdict(list)
    for each in gains:
        stems = stems_of(each.line.text)
        for concept in dict.fromkeys([*stems, *pairs_of(stems)]):
            holders[concept].append(each)
    shared: dict[tuple[Candidate, ...], float] = defaultdict(float)
    for concept, own in holders.items():
        value = chances.get(concept, 0.0) * (style.pair_weight if " " in concept else 1)
        # Highlights repeat their likeliest words, so a second mention is worth something.
        again = style.repeat * value**3 * (" " not in concept)
        again = value if own[0].sentence == own[-1].sentence or value < _SLIGHT else again
        for each in own:
            gains[each] += again
        if again < value:
            shared[tuple(own)] += value - again
    return shared


def _explain_references(model: Model, x: Choices) -> None:
    """ "The crash" comes only after a highlight that tells of one."""
    for each in x:
        for word in each.unclear:
            model.addCons(x[each] <= quicksum(x[c] for c in explainers(x, each, word.wanted)))


def _forbid_repeats(model: Model, x: Choices) -> None:
    """No statement is made again in other words."""
    held = {each.sentence: set(content_stems(each.syntax.text)) for each in x}
    for a, b in combinations(held, 2):
        if len(held[a] & held[b]) > _SAME_CONTENT * min(len(held[a]), len(held[b])):
            model.addCons(shown(x, a) + shown(x, b) <= 1)
