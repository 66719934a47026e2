"""Section 5, Highlight generation: score the phrases, solve the ILP, and print its choice."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from paper_repro.core.cut import cut
from paper_repro.core.errors import Notice
from paper_repro.core.highlight import NO_LIMITS, Highlight, Limits, Outcome, within_limits
from paper_repro.core.parse import Parse
from paper_repro.core.solver import STOPPED_EARLY
from paper_repro.core.story import Story
from paper_repro.core.words import content_stems
from paper_repro.paper.document import Document
from paper_repro.paper.features import Featuriser
from paper_repro.paper.lead import lead
from paper_repro.paper.parameters import PAPER, Parameters
from paper_repro.paper.phrase_ilp import Candidate, Extension, Solution, choose_phrases
from paper_repro.paper.salience import PaperModel

_MOST_SENTENCES = 200
_COUNTED = ("variables", "constraints", "seconds", "stopped_early")
_SHORTEST_UNDER_A_LIMIT = 2
_DECIMALS = 4


def score_phrases(document: Document, model: PaperModel) -> tuple[list[Candidate], list[str]]:
    """Every phrase with its salience, and the story's words by tf.idf."""
    featuriser = Featuriser(document, model.frequencies)
    saliences = map(model.phrase.distance, featuriser.phrases())
    pairs = zip(_unscored(document), saliences, strict=True)
    candidates = [each._replace(salience=salience) for each, salience in pairs]
    # A word that the parser split, such as "cannot", is in no phrase.
    held = set[str]().union(*(each.stems for each in candidates))
    return candidates, [word for word in featuriser.ranked if word in held]


@lru_cache(maxsize=64)
def _unscored(document: Document) -> list[Candidate]:
    candidates: list[Candidate] = []
    for index, phrases in enumerate(document.phrases):
        first = len(candidates)
        for phrase in phrases:
            text = document.text(index, phrase)
            stems = frozenset(content_stems(text))
            needs = tuple(first + needed for needed in phrase.needs)
            words, chars = _printed_size(document.parses[index], phrase.tokens)
            parent = None if phrase.parent is None else first + phrase.parent
            candidates.append(
                Candidate(
                    index,
                    0.0,
                    phrase.length,
                    stems,
                    needs,
                    words,
                    chars,
                    text,
                    phrase.relation,
                    parent,
                )
            )
    return candidates


def break_ties(candidates: Sequence[Candidate], offset: float, seed: int = 0) -> list[Candidate]:
    """Of equally salient choices, the one with fewer and earlier candidates wins.

    The paper has no such rule, and without one the solver's path would decide. A salience is
    rounded, and loses less than its last decimal. With a square root, unlike sets lose unlike sums.
    """
    places = list(range(1, len(candidates) + 1))
    if seed:
        random.Random(seed).shuffle(places)
    losses = (math.sqrt(place / len(places)) / 10**_DECIMALS for place in places)
    return [
        each._replace(salience=round(each.salience + offset, _DECIMALS) - loss)
        for each, loss in zip(candidates, losses, strict=True)
    ]


def decode_phrases(
    document: Document,
    scored: tuple[list[Candidate], list[str]],
    parameters: Parameters = PAPER,
    limits: Limits = NO_LIMITS,
    extend: Extension | None = None,
) -> Outcome:
    """`scored` is what `score_phrases` gave."""
    kept, candidates = _shortlist(scored[0])
    candidates = break_ties(candidates, parameters.offset, parameters.tie_seed)
    parameters = _adapted(parameters, limits)

    def print_lines(chosen: list[int]) -> list[Highlight]:
        return print_phrases(document, [kept[index] for index in chosen])

    def choose(topics: Sequence[str], within: Limits, fewest: int) -> Solution | None:
        return choose_phrases(candidates, topics, parameters, within, fewest, extend)

    topics = scored[1][: parameters.topic_words]
    outcome = solve_or_relax(document.story, choose, print_lines, topics, limits)
    return replace(outcome, chosen=[kept[index] for index in outcome.chosen])


def print_phrases(document: Document, chosen: Sequence[int]) -> list[Highlight]:
    """`chosen` counts the phrases of the whole document."""
    phrases = [(index, phrase) for index, each in enumerate(document.phrases) for phrase in each]
    picked: dict[int, list[int]] = {}
    for sentence, phrase in (phrases[index] for index in chosen):
        picked.setdefault(sentence, []).extend(phrase.tokens)
    sentences, parses = document.story.sentences, document.parses
    return [cut(sentences[i], parses[i], sorted(tokens)) for i, tokens in picked.items()]


def solve_or_relax(
    story: Story,
    choose: Callable[[Sequence[str], Limits, int], Solution | None],
    print_lines: Callable[[list[int]], list[Highlight]],
    topics: Sequence[str],
    limits: Limits,
) -> Outcome:
    """Give way in this order: the weakest topic words, then the count, then the ILP itself."""
    if not story.sentences:
        return Outcome(facts={"fallback": 1})

    def attempt(covered: int, fewest: int, asked: Limits) -> Outcome | None:
        if not (solution := choose(topics[:covered], asked, fewest)) or not solution.chosen:
            return None
        facts = {name: float(getattr(solution, name)) for name in _COUNTED}
        facts["topics_dropped"] = len(topics) - covered
        facts["forced"] = int(fewest and not limits.count)
        warnings = [STOPPED_EARLY] if solution.stopped_early else []
        return Outcome(print_lines(solution.chosen), warnings, facts, solution.chosen)

    # With no count, the paper's ILP sets no minimum. If its best choice is empty, one is forced.
    wanted = min(limits.count or 0, len(story.sentences))
    for fewest in range(wanted, 0, -1) if wanted else (0, 1):
        if fewest and not choose((), limits, fewest):
            continue
        for covered in range(len(topics), -1, -1):
            if outcome := within_limits(limits, partial(attempt, covered, fewest)):
                return outcome
    lines = lead(story, limits).lines
    warning = "No choice meets the model's constraints, so these are the leading sentences."
    return Outcome(lines, [Notice("fallback", warning)] if lines else [], {"fallback": 1})


def _adapted(parameters: Parameters, limits: Limits) -> Parameters:
    if limits.count:
        share = max(1.0, limits.count / parameters.max_highlights)
        budget = round(parameters.total_tokens * share)
        parameters = replace(parameters, max_highlights=limits.count, total_tokens=budget)
    if limits.on_length and not parameters.firm_minimum:
        parameters = replace(parameters, min_tokens=_SHORTEST_UNDER_A_LIMIT)
    return parameters


def _printed_size(parse: Parse, indices: Sequence[int]) -> tuple[int, int]:
    """Words and characters, each token with the space in front of it."""
    words = chars = 0
    for index in indices:
        token = parse.tokens[index]
        before = parse.tokens[max(0, index - 2) : index]
        spaced = bool(before) and before[-1].end < token.start
        hyphened = len(before) == 2 and before[0].is_word and before[0].end + 1 == before[1].end
        attached = bool(before) and not spaced and (before[-1].is_word or hyphened)
        words += token.is_word and not attached
        chars += len(token.text) + spaced
    return words, chars


def _shortlist(candidates: list[Candidate]) -> tuple[Sequence[int], list[Candidate]]:
    """A very long story keeps its most salient sentences, so that the ILP stays small."""
    best: dict[int, float] = {}
    for each in candidates:
        best[each.sentence] = max(each.salience, best.get(each.sentence, each.salience))
    if len(best) <= _MOST_SENTENCES:
        return range(len(candidates)), candidates
    sentences = set(sorted(best, key=lambda index: -best[index])[:_MOST_SENTENCES])
    kept = [index for index, each in enumerate(candidates) if each.sentence in sentences]
    new = {old: position for position, old in enumerate(kept)}
    renumbered = []
    for each in (candidates[index] for index in kept):
        parent = None if each.parent is None else new[each.parent]
        renumbered.append(each._replace(needs=tuple(new[j] for j in each.needs), parent=parent))
    return kept, renumbered
