"""The ILP of `briefing`: what each line is worth, less its words, cuts, doubts and repeats."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from pyscipopt import Model, quicksum

from paper_repro.guards.constraints import (
    Choices,
    Key,
    Size,
    explainers,
    line_words,
    measure,
    respect_frames,
    respect_limits,
)
from paper_repro.guards.frames import CORE, Doubt, Frame
from paper_repro.guards.parts import Part
from paper_repro.lines.highlight import Limits
from paper_repro.lines.solver import problem, solve, stopped_early
from paper_repro.words import content_stems

_INSISTENT = 50.0
_DOUBTS = {
    "he-or-she": 2.5, "it-or-they": 1.5, "i-or-you": 2.0, "the-aged": 1.5, "bare-name": 1.5,
    "this-or-that": 2.0, "amount-of-what": 1.5, "pointer": 1.0, "the-what": 0.8, "connective": 0.5,
    "stranger": 0.4,
}  # fmt: skip
_OTHER_DOUBT = 1.0


@dataclass(frozen=True)
class Taste:
    """In log odds. The defaults were set by reading development stories and their ratings."""

    word: float = 0.025
    easy_line: int = 24
    word_beyond: float = 0.03
    sure: float = 0.75
    unsure: float = 3.0
    rewrite: float = 1.5
    identity: float = 1.5
    doubt: float = 1.0
    depth: float = 0.0
    repeat: float = 3.0
    shortest_line: int = 8
    lines: int = 3


def choose_units(
    frames: Sequence[Frame], worth: Mapping[int, float], taste: Taste, limits: Limits
) -> tuple[set[Key], bool]:
    """The chosen units, and whether the solver stopped early. `worth` is by sentence."""
    sizes = [measure(frame) for frame in frames]
    gains = {(f, u): -taste.word * n for f, size in enumerate(sizes) for u, n in size.words.items()}
    for f, frame in enumerate(frames):
        gains[f, CORE] += (
            _INSISTENT + worth[frame.sentence] + taste.rewrite * math.log(frame.chance)
        )
        gains[f, CORE] -= taste.depth * math.log1p(frame.sentence)
        # A cut is paid for by what held the part: cost * (x[holder] - x[unit]).
        for unit, part in frame.parts.items():
            unsure = taste.unsure * (1 - math.log(part.chance)) * (part.chance < taste.sure)
            cost = unsure + taste.word * (2 - part.chance)
            cost += taste.identity * _says_who(frame, part, frames[0])
            gains[f, unit] += cost
            gains[f, frame.holder(unit)] -= cost
    with problem() as model:
        x = {key: model.addVar(vtype="B", obj=gain) for key, gain in gains.items()}
        respect_frames(model, x, frames)
        respect_limits(model, x, sizes, limits)
        _count_lines(model, x, frames, limits.count or taste.lines)
        _pay_for_length(model, x, sizes, taste)
        _pay_for_doubts(model, x, frames, sizes, taste)
        _pay_for_repeats(model, x, frames, taste)
        if not solve(model):
            return set(), True
        return {key for key in x if model.getVal(x[key]) > 0.5}, stopped_early(model)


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


def _count_lines(model: Model, x: Choices, frames: Sequence[Frame], lines: int) -> None:
    """One line a sentence. Each has a large bonus, so a story gives as many as it can."""
    model.addCons(quicksum(x[f, CORE] for f in range(len(frames))) <= lines)
    cores = defaultdict(list)
    for f, frame in enumerate(frames):
        cores[frame.sentence].append(x[f, CORE])
    for each in cores.values():
        model.addCons(quicksum(each) <= 1)


def _pay_for_length(model: Model, x: Choices, sizes: Sequence[Size], taste: Taste) -> None:
    for f, size in enumerate(sizes):
        words = line_words(x, f, size)
        if sum(size.words.values()) > taste.easy_line:
            beyond = model.addVar(obj=-taste.word_beyond)
            model.addCons(beyond >= words - taste.easy_line * x[f, CORE])
        if size.words[CORE] < taste.shortest_line:
            short = model.addVar(obj=-3 * taste.word_beyond)
            model.addCons(short >= taste.shortest_line * x[f, CORE] - words)


def _pay_for_doubts(
    model: Model, x: Choices, frames: Sequence[Frame], sizes: Sequence[Size], taste: Taste
) -> None:
    """A line pays for each word whose introduction was left out."""
    for f, frame in enumerate(frames):
        for doubt in [*frame.doubts, *_strangers(frame)]:
            open_ = model.addVar(obj=-taste.doubt * _DOUBTS.get(doubt.rule, _OTHER_DOUBT))
            settled = quicksum(x[key] for key in explainers(frames, sizes, f, doubt.wanted))
            model.addCons(open_ >= x[f, doubt.unit] - settled)


def _strangers(frame: Frame) -> list[Doubt]:
    """A name that was put in without a role still does not say who that is."""
    return [
        Doubt(CORE, "stranger", word, frozenset(content_stems(person.short.text)[-1:]))
        for word, person in frame.people.items()
        if person.introduced == person.full
    ]


def _pay_for_repeats(model: Model, x: Choices, frames: Sequence[Frame], taste: Taste) -> None:
    held, cores = dict[int, set[str]](), defaultdict(list)
    for f, frame in enumerate(frames):
        held[frame.sentence] = set(content_stems(frame.syntax.text))
        cores[frame.sentence].append(x[f, CORE])
    for a, b in combinations(held, 2):
        shared = len(held[a] & held[b]) / (1 + min(len(held[a]), len(held[b])))
        if shared > 0.25:
            both = model.addVar(obj=-taste.repeat * (shared - 0.25) * (1 + 4 * (shared > 0.6)))
            model.addCons(both >= quicksum(cores[a] + cores[b]) - 1)
