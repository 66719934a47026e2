"""Choose: what the ILPs of both our systems ask of candidates, which are in output order."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pyscipopt import Expr, Model, Variable, quicksum

from paper_repro.core.cut import whole
from paper_repro.core.errors import Notice
from paper_repro.core.highlight import Limits, Outcome
from paper_repro.core.solver import STOPPED_EARLY, problem, solve, stopped_early
from paper_repro.core.story import Story
from paper_repro.ours.candidates import Candidate, print_lines
from paper_repro.ours.guards.focus import covers, pinned, quoted_by
from paper_repro.reading.voice import Voice, voice_of

Choices = dict[Candidate, Variable]
Objective = Callable[[Model, Choices], None]
"""A system's own gains, costs and constraints."""
_ASKED_FOR = 500.0
_LEANS_BACK = re.compile(r"(?i)\b(s?he|they|him|his|her|their)\b")


def choose(
    story: Story,
    found: Sequence[Candidate],
    objective: Objective,
    limits: Limits,
    why: Callable[[Candidate], str],
) -> Outcome:
    """The best lines, each with as many alternatives as were asked for."""
    chosen, early = best_choice(story, found, objective, limits)
    lines = print_lines(story, chosen, why)
    for place, line in enumerate(lines) if limits.alternatives else ():
        others = [each for each in chosen if each is not chosen[place]]
        ranked = _alternatives(story, found, objective, limits, others, chosen[place])
        printed = (print_lines(story, [*chosen[:place], each], why)[-1] for each in ranked)
        lines[place] = replace(line, alternatives=tuple(printed))
    return Outcome(lines, [STOPPED_EARLY] if early else [])


def best_choice(
    story: Story,
    found: Sequence[Candidate],
    objective: Objective,
    limits: Limits,
    fixed: Sequence[Candidate] = (),
) -> tuple[list[Candidate], bool]:
    """And whether the solver stopped early. With `fixed`, those and at most one more."""
    with problem() as model:
        x = {each: model.addVar(vtype="B", lb=int(each in fixed)) for each in found}
        for sentence in sorted({each.sentence for each in found}):
            model.addCons(shown(x, sentence) <= 1)
        if fixed:
            model.addCons(quicksum(x.values()) <= len(fixed) + 1)
        _keep_antecedents(model, x)
        _respect_limits(model, x, story, limits)
        objective(model, x)
        if not found or not solve(model):
            return [], False
        return [each for each in found if model.getVal(x[each]) > 0.5], stopped_early(model)


def gain(model: Model, x_i: Variable, amount: float) -> None:
    model.setObjective(amount * x_i, clear=False)


def shown(x: Choices, sentence: int) -> Expr:
    return quicksum(x_i for each, x_i in x.items() if each.sentence == sentence)


def explainers(x: Choices, candidate: Candidate, wanted: frozenset[str]) -> list[Candidate]:
    """The candidates that would stand above this one, and offer something that it wants."""
    above = list(x)[: list(x).index(candidate)]
    return [each for each in above if each.sentence != candidate.sentence and wanted & each.offers]


def last_resort(story: Story, limits: Limits) -> Outcome:
    """For a story that gave no line."""
    if limits.on_length:
        said = "No highlight that keeps its meaning and stands alone fits the limits."
        return Outcome([], [Notice("nothing-fits", said)])
    banned = quoted_by(story, limits.ban)
    for index, sentence in enumerate(story.sentences[:10]):
        leans = index and _LEANS_BACK.search(sentence.text)
        if index not in banned and voice_of(story, index) == Voice.OWN and not leans:
            said = "No safe highlight was found, so this is an opening sentence, uncut."
            return Outcome([whole(sentence)], [Notice("fallback", said)], {"fallback": 1})
    return Outcome([], [Notice("nothing-safe", "No safe highlight was found.")])


def _alternatives(
    story: Story,
    found: Sequence[Candidate],
    objective: Objective,
    limits: Limits,
    others: list[Candidate],
    line: Candidate,
) -> Iterator[Candidate]:
    """The best line to stand beside the others, again and again. No sentence gives over two."""
    seen = [line]
    for _ in range(limits.alternatives):
        used = [each.sentence for each in seen]
        texts = {each.line.text for each in seen}
        fresh = (x for x in found if x.line.text not in texts and used.count(x.sentence) < 2)
        left = {*others, *(each for each in fresh if each.leads == line.leads)}
        chosen, _ = best_choice(story, [x for x in found if x in left], objective, limits, others)
        if not (new := [each for each in chosen if each not in others]):
            return
        seen.append(new[0])
        yield new[0]


def _keep_antecedents(model: Model, x: Choices) -> None:
    """A reader takes "he" or "the country" from the line above, so that is the sentence above."""
    order = list(x)
    for place, candidate in enumerate(order):
        for antecedent in sorted({word.antecedent for word in candidate.unclear} - {""}):
            above = explainers(x, candidate, frozenset([antecedent]))
            model.addCons(x[candidate] <= quicksum(x[each] for each in above))
            for each in above:
                pair = each.sentence, candidate.sentence
                between = [x[c] for c in order[order.index(each) : place] if c.sentence not in pair]
                if between:
                    model.addCons(quicksum(between) <= len(between) * (2 - x[each] - x[candidate]))


def _respect_limits(model: Model, x: Choices, story: Story, limits: Limits) -> None:
    """The total is firm. A focus is covered as in the paper's (1e), and a pin used, if possible."""
    if limits.max_words:
        model.addCons(quicksum(each.words * x[each] for each in x) <= limits.max_words)
    wishes = [[each for each in x if covers(each.line.text, word)] for word in limits.focus]
    wishes += [[each for each in x if each.sentence == pin] for pin in pinned(story, limits)]
    for granting in wishes:
        model.addCons(model.addVar(ub=1, obj=_ASKED_FOR) <= quicksum(x[c] for c in granting))
