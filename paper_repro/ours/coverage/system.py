"""`coverage` from story to highlights: predict, parse the best sentences, frame, solve, print."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from paper_repro.core.highlight import NO_LIMITS, Limits, Outcome, within_limits
from paper_repro.core.parse import Parser
from paper_repro.core.solver import STOPPED_EARLY
from paper_repro.core.story import Story
from paper_repro.core.words import stem, word_list, words
from paper_repro.ours.coverage.ilp import Style, choose_units
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.focus import focused_first
from paper_repro.ours.guards.frames import CORE, Frame, frames
from paper_repro.ours.guards.grammar import editors_keep_it
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.printing import last_resort, print_lines
from paper_repro.ours.guards.sentences import BY_PARSE, BY_TEXT
from paper_repro.parsing.parsers import parse_all

DEFAULT_STYLE = Style()
_WORDS_A_LINE = 12
_INSISTENT = 50.0
_ROUNDS = 3
_ANY_LENGTH: dict[str, Any] = {"shortest_line": 3, "longest_line": 45}
Prediction = tuple[dict[str, float], list[float]]


def cover(
    story: Story,
    prediction: Prediction,
    parser: Parser,
    style: Style = DEFAULT_STYLE,
    limits: Limits = NO_LIMITS,
) -> Outcome:
    chances, promise = prediction
    style = _adapted(style, limits)
    ranked = sorted(range(len(promise)), key=lambda index: (index > 0, -promise[index]))
    ranked = focused_first(story, ranked, limits.focus)
    usable = (index for index in ranked if not style.guards.first(BY_TEXT, story, index))
    mentions, found, outcome = Mentions(story), list[Frame](), Outcome()
    seconds = dict.fromkeys(("parse", "guards", "solve"), 0.0)
    # More sentences are parsed only when the best ones give too few safe highlights.
    for _ in range(_ROUNDS):
        clock = [time.perf_counter()]
        if not (batch := list(islice(usable, style.parsed_sentences))):
            break
        texts = [story.sentences[index].text for index in batch]
        parses = parse_all(parser, texts)
        clock.append(time.perf_counter())
        for index, text, parse in zip(batch, texts, parses, strict=True):
            found += _frames(Syntax(text, parse), index, mentions, style, limits)
        found.sort(key=lambda f: (f.sentence, max(f.draft.heads) if len(f.draft.heads) > 1 else -1))
        clock.append(time.perf_counter())
        outcome = _solve(story, found, chances, style, limits) if found else outcome
        clock.append(time.perf_counter())
        for stage, before, after in zip(seconds, clock, clock[1:], strict=False):
            seconds[stage] += after - before
        if len(outcome.lines) >= style.fewest_lines:
            break
    if len(outcome.lines) < style.fewest_lines and found:
        outcome = _solve(story, found, chances, replace(style, **_ANY_LENGTH), limits)
    if not outcome.lines:
        outcome = last_resort(story, limits)
    outcome.facts |= seconds
    return outcome


def _frames(s: Syntax, index: int, mentions: Mentions, style: Style, limits: Limits) -> list[Frame]:
    """Without those that no earlier line could explain."""
    if not s.words or style.guards.first(BY_PARSE, s):
        return []
    made = frames(s, index, mentions, style.guards, limits.compress)
    found = [f for f in made if all(word.wanted or word.unit != CORE for word in f.unclear)]
    # This ILP pays nothing for a cut, so it asks more of the learned rule than `briefing` does.
    for frame in found if style.guards.on([editors_keep_it]) else ():
        for unit, part in frame.parts.items():
            if part.chance < style.harmless:
                frame.requires.add((frame.holder(unit), unit))
                frame.barred = [*frame.barred, (part, editors_keep_it.name)]
    return found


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
    if limits.on_length or limits.focus:
        style = replace(style, shortest_line=3)
    return style if limits.compress else replace(style, longest_line=60)


def _solve(
    story: Story, found: Sequence[Frame], chances: dict[str, float], style: Style, limits: Limits
) -> Outcome:
    def why(_: Frame, line: str) -> str:
        held = {stem(word): word for word in words(line) if word not in word_list("stop")}
        best = sorted(held, key=lambda each: -chances.get(each, 0))[:3]
        return f"It has words that editors would use: {', '.join(held[each] for each in best)}."

    def attempt(asked: Limits) -> Outcome:
        chosen, early = choose_units(found, chances, style, asked)
        return Outcome(print_lines(story, found, chosen, why), [STOPPED_EARLY] if early else [])

    return within_limits(limits, attempt) or Outcome()
