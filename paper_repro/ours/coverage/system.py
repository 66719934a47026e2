"""`coverage` from story to highlights: predict, cut the best sentences, choose."""

from dataclasses import replace
from functools import partial
from itertools import islice

from paper_repro.core.highlight import NO_LIMITS, Limits, Outcome
from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.core.words import content_stems, stem, word_list, words
from paper_repro.ours.candidates import Candidate, candidates
from paper_repro.ours.choosing import choose, last_resort
from paper_repro.ours.coverage.ilp import Style, cover_concepts
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.focus import pinned, wanted_first
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.sentences import BY_PARSE, BY_TEXT
from paper_repro.parsing.parsers import parse_all

DEFAULT_STYLE = Style()
_WORDS_A_LINE = 12
_INSISTENT = 50.0
_ROUNDS = 3
Prediction = tuple[dict[str, float], list[float]]


def cover(
    story: Story,
    prediction: Prediction,
    parser: Parser,
    style: Style = DEFAULT_STYLE,
    limits: Limits = NO_LIMITS,
) -> Outcome:
    chances, promise = prediction
    style, pins = _adapted(style, limits), pinned(story, limits)
    ranked = sorted(range(len(promise)), key=lambda index: (index > 0, -promise[index]))
    ranked = wanted_first(story, ranked, limits)
    usable = (i for i in ranked if i in pins or not style.guards.first(BY_TEXT, story, i))
    mentions, found, outcome = Mentions(story), list[Candidate](), Outcome()
    opening = frozenset(content_stems(" ".join(s.text for s in story.sentences[:1])))

    def why(each: Candidate) -> str:
        held = {stem(w): w for w in words(each.line.text) if w not in word_list("stop")}
        best = sorted(held, key=lambda concept: -chances.get(concept, 0))[:3]
        return f"It has words that editors would use: {', '.join(held[x] for x in best)}."

    # More sentences are parsed only when the best ones give too few safe highlights.
    for _ in range(_ROUNDS):
        if not (batch := list(islice(usable, style.parsed_sentences))):
            break
        texts = [story.sentences[index].text for index in batch]
        for index, s in zip(batch, map(Syntax, texts, parse_all(parser, texts)), strict=True):
            if s.words and (index in pins or not style.guards.first(BY_PARSE, s)):
                told = opening if index else None
                made = candidates(story, index, s, mentions, told, limits, style.guards)
                for each in made if index in pins else ():
                    each.unclear = [word for word in each.unclear if word.antecedent == "lost"]
                found += [each for each in made if all(word.wanted for word in each.unclear)]
        found.sort(key=lambda each: each.sentence)
        outcome = choose(story, found, partial(cover_concepts, chances, style), limits, why)
        if len(outcome.lines) >= style.fewest_lines:
            break
    return outcome if outcome.lines else last_resort(story, limits)


def _adapted(style: Style, limits: Limits) -> Style:
    if limits.max_words:
        lines = max(1, min(style.fewest_lines, limits.max_words // _WORDS_A_LINE))
        style = replace(style, fewest_lines=lines)
    if limits.count:
        parsed = max(style.parsed_sentences, 2 * limits.count)
        style = replace(
            style,
            fewest_lines=limits.count,
            most_lines=limits.count,
            parsed_sentences=parsed,
            line_bonus=_INSISTENT,
        )
    return style
