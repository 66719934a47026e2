"""`coverage` from story to highlights: predict, parse the best sentences, frame, solve, print."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paper_repro.corpus.story import Story
from paper_repro.coverage.ilp import Key, Style, choose_units
from paper_repro.guards.clause import Syntax
from paper_repro.guards.frames import CORE, Frame, frames
from paper_repro.guards.grammar import usable_sentences
from paper_repro.guards.names import Cast, Person
from paper_repro.lines.cut import Insert, Item, cut, whole
from paper_repro.lines.highlight import NO_LIMITS, Highlight, Limits, Outcome, within_limits
from paper_repro.lines.solver import STOPPED_EARLY
from paper_repro.syntax.parse import Parser
from paper_repro.syntax.parsers import parse_all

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
    if style.guards.grammar:
        usable = usable_sentences([sentence.text for sentence in story.sentences[: len(promise)]])
        ranked = [index for index in ranked if usable[index]]
    cast, found, outcome = Cast(story), list[Frame](), Outcome()
    seconds = dict.fromkeys(("parse", "guards", "solve"), 0.0)
    # More sentences are parsed only when the best ones give too few safe highlights.
    for start in range(0, len(ranked), style.parsed_sentences)[:_ROUNDS]:
        clock = [time.perf_counter()]
        batch = ranked[start : start + style.parsed_sentences]
        texts = [story.sentences[index].text for index in batch]
        parses = parse_all(parser, texts)
        clock.append(time.perf_counter())
        for index, text, parse in zip(batch, texts, parses, strict=True):
            found += frames(Syntax(text, parse), index, cast, style.guards, limits.compress)
        found.sort(
            key=lambda frame: (frame.sentence, max(frame.heads) if len(frame.heads) > 1 else -1)
        )
        clock.append(time.perf_counter())
        outcome = _solve(story, found, chances, style, limits) if found else outcome
        clock.append(time.perf_counter())
        for stage, before, after in zip(seconds, clock, clock[1:], strict=False):
            seconds[stage] += after - before
        if len(outcome.lines) >= style.fewest_lines:
            break
    if len(outcome.lines) < style.fewest_lines and found:
        outcome = _solve(story, found, chances, replace(style, **_ANY_LENGTH), limits)
    outcome.facts = seconds
    if not outcome.lines and limits.on_length:
        outcome.warnings.append(
            "No highlight that keeps its meaning and stands alone fits the limits."
        )
    elif not outcome.lines:
        outcome.lines, outcome.facts["fallback"] = list(map(whole, story.sentences[:1])), 1
        outcome.warnings.append(
            "No safe highlight was found, so this is the first sentence, uncut."
        )
    return outcome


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
    if limits.on_length:
        style = replace(style, shortest_line=3)
    return style if limits.compress else replace(style, longest_line=60)


def _solve(
    story: Story, found: Sequence[Frame], chances: dict[str, float], style: Style, limits: Limits
) -> Outcome:
    def attempt(asked: Limits) -> Outcome:
        chosen, early = choose_units(found, chances, style, asked)
        return Outcome(_print(story, found, chosen), [STOPPED_EARLY] * early)

    return within_limits(limits, attempt) or Outcome()


def _print(story: Story, found: Sequence[Frame], chosen: set[Key]) -> list[Highlight]:
    lines: list[Highlight] = []
    for f, frame in enumerate(found):
        if (f, CORE) in chosen:
            items = [
                i for i, unit in zip(frame.items, frame.units, strict=True) if (f, unit) in chosen
            ]
            told = " ".join(line.text for line in lines)
            shortened = _shorten_names(frame, items, told)
            lines.append(cut(story.sentences[frame.sentence], frame.syntax.parse, shortened))
    return lines


def _shorten_names(frame: Frame, items: list[Item], told: str) -> list[Item]:
    """The ILP counts every name in full. Only its first mention needs to be."""
    shortened: list[Item] = []
    for item in items:
        person: Person | None = None
        if isinstance(item, Insert) and item.replaces is not None:
            person = frame.people.get(item.replaces)
            if person and item.text == person.full.text and item.text in told:
                named = frame.syntax.tag[item.replaces] == "NNP"
                item = item.replaces if named else Insert(*person.short, item.replaces)
        shortened.append(item)
        told += " " + frame.text(item)
    return shortened
