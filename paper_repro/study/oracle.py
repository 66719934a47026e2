"""The best ROUGE-1 F that the phrase ILP's constraints allow, given the reference."""

from collections import Counter
from collections.abc import Sequence

from pyscipopt import Model, quicksum
from rouge_score.tokenize import tokenize

from paper_repro.paper.document import Document
from paper_repro.paper.parameters import Parameters
from paper_repro.paper.phrase_ilp import Candidate, Choices, choose_phrases


def best_choice(
    document: Document,
    candidates: Sequence[Candidate],
    topics: Sequence[str],
    parameters: Parameters,
) -> list[int]:
    """F is a ratio, so this solves for "matches less a cost a word" until the cost settles."""
    wanted = Counter(tokenize(" ".join(document.story.references[0]), None))
    held = [
        Counter(tokenize(document.text(index, phrase), None))
        for index, phrases in enumerate(document.phrases)
        for phrase in phrases
    ]

    def reward_matches(model: Model, x: Choices, _: Sequence[Candidate]) -> None:
        for word, count in wanted.items():
            found = quicksum(
                each[word] * x_i for each, x_i in zip(held, x, strict=True) if word in each
            )
            model.addCons(model.addVar(ub=count, obj=1) <= found)

    topics, best, cost = list(topics), list[int](), 0.25
    while True:
        priced = [
            c._replace(salience=-cost * each.total())
            for c, each in zip(candidates, held, strict=True)
        ]
        solution = choose_phrases(priced, topics, parameters, fewest=1, extend=reward_matches)
        if solution is None:
            if not topics:
                return []
            topics.pop()
            continue
        chosen = sum((held[index] for index in solution.chosen), Counter[str]())
        half_f = (chosen & wanted).total() / (chosen.total() + wanted.total())
        if best and half_f <= cost + 1e-9:
            return best
        best, cost = solution.chosen, half_f
