"""The ILP of `coverage`: expected words and word pairs covered, each once, less a cost a word."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from pyscipopt import Model, Variable, quicksum

from paper_repro.core.cut import Insert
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
from paper_repro.ours.guards.rule import Guards

# Below this chance, counting a concept twice does less harm than a variable does to speed.
_SLIGHT = 0.04
_LIKELIEST = 40
_SAME_CONTENT = 0.6


@dataclass(frozen=True)
class Style:
    """The length and the costs of the output. The defaults were set by cross-validation."""

    word_cost: float = 0.7
    pair_weight: float = 1.0
    repeat: float = 0.4
    line_bonus: float = 2.1
    key_nouns: int = 10
    fewest_lines: int = 3
    most_lines: int = 4
    shortest_line: int = 6
    longest_line: int = 32
    parsed_sentences: int = 12
    harmless: float = 0.55
    guards: Guards = Guards()


def choose_units(
    frames: Sequence[Frame], chances: dict[str, float], style: Style, limits: Limits
) -> tuple[set[Key], bool]:
    """The chosen units, and whether the solver stopped early. Frames are in output order."""
    sizes = [measure(frame) for frame in frames]
    # The surer the prediction, the more a word must be worth to earn its place.
    likeliest = sorted((p for concept, p in chances.items() if " " not in concept), reverse=True)
    cost = style.word_cost * sum(likeliest[:_LIKELIEST]) / _LIKELIEST
    gains = {(f, u): -cost * n for f, size in enumerate(sizes) for u, n in size.words.items()}
    shared = _share_out(frames, sizes, chances, style, gains)
    with problem() as model:
        x = {key: model.addVar(vtype="B", obj=gain) for key, gain in gains.items()}
        for holders, value in shared.items():
            covered = model.addVar(ub=1, obj=value)
            model.addCons(covered <= quicksum(x[key] for key in holders))
        respect_frames(model, x, frames)
        keep_antecedents(model, x, frames)
        respect_limits(model, x, sizes, limits)
        _limit_lines(model, x, sizes, style)
        _count_lines(model, [x[f, CORE] for f in range(len(frames))], style)
        _explain_references(model, x, frames, sizes)
        if style.guards.alone and not limits.focus:
            _stay_on_topic(model, x, frames, chances, style)
        if style.guards.grammar:
            _forbid_repeats(model, x, frames)
        if not solve(model):
            return set(), True
        return {key for key in x if model.getVal(x[key]) > 0.5}, stopped_early(model)


def _share_out(
    frames: Sequence[Frame],
    sizes: Sequence[Size],
    chances: dict[str, float],
    style: Style,
    gains: dict[Key, float],
) -> dict[tuple[Key, ...], float]:
    """A concept with one holder adds to its gain. Others get a variable a set of holders."""
    holders: dict[str, list[Key]] = defaultdict(list)
    for f, size in enumerate(sizes):
        for concept, units in size.concepts.items():
            holders[concept] += [(f, unit) for unit in ([CORE] if CORE in units else sorted(units))]
    shared: dict[tuple[Key, ...], float] = defaultdict(float)
    for concept, keys in holders.items():
        value = chances.get(concept, 0.0) * (style.pair_weight if " " in concept else 1)
        # Highlights repeat their likeliest words, so a second mention is worth something.
        again = style.repeat * value**3 * (" " not in concept)
        again = value if len(keys) == 1 or value < _SLIGHT else again
        for key in keys:
            gains[key] += again
        if again < value:
            shared[tuple(keys)] += value - again
    return shared


def _limit_lines(model: Model, x: Choices, sizes: Sequence[Size], style: Style) -> None:
    for f, size in enumerate(sizes):
        if sum(size.words.values()) > style.longest_line:
            model.addCons(line_words(x, f, size) <= style.longest_line * x[f, CORE])
        if size.words[CORE] < style.shortest_line:
            model.addCons(line_words(x, f, size) >= style.shortest_line * x[f, CORE])


def _count_lines(model: Model, lines: list[Variable], style: Style) -> None:
    """The lower bound is a bonus, so that a story gives what it can."""
    reached = model.addVar(vtype="I", ub=style.fewest_lines, obj=style.line_bonus)
    model.addCons(reached <= quicksum(lines))
    model.addCons(quicksum(lines) <= style.most_lines)


def _explain_references(
    model: Model, x: Choices, frames: Sequence[Frame], sizes: Sequence[Size]
) -> None:
    """ "The crash" comes only after a highlight that tells of one."""
    for f, frame in enumerate(frames):
        for word in frame.unclear:
            keys = explainers(frames, sizes, f, word.wanted)
            model.addCons(x[f, word.unit] <= quicksum(x[key] for key in keys))


def _stay_on_topic(
    model: Model,
    x: Choices,
    frames: Sequence[Frame],
    chances: dict[str, float],
    style: Style,
) -> None:
    """A highlight tells the lead, names a key noun, or picks up a noun of an earlier highlight."""
    nouns = [_nouns(frame) for frame in frames]
    everything = {noun: chances.get(noun, 0.0) for each in nouns for noun in each}
    key = set(sorted(everything, key=lambda noun: -everything[noun])[: style.key_nouns])
    for f, frame in enumerate(frames):
        if frame.sentence and not any(CORE in nouns[f][noun] for noun in key & nouns[f].keys()):
            ties = {(f, unit) for noun in key for unit in nouns[f].get(noun, ())}
            own = [noun for noun, units in nouns[f].items() if CORE in units]
            ties |= {(g, unit) for g in range(f) for noun in own for unit in nouns[g].get(noun, ())}
            ties |= {
                (g, CORE)
                for unit, _, _, wanted in frame.unclear
                for g in range(f)
                if unit == CORE and wanted & frames[g].offers
            }
            model.addCons(x[f, CORE] <= quicksum(x[tie] for tie in sorted(ties)))


def _nouns(frame: Frame) -> dict[str, set[int]]:
    nouns = defaultdict(set)
    for item, unit in zip(frame.items, frame.units, strict=True):
        if (
            isinstance(item, Insert)
            or frame.syntax.tag[item].startswith("NN")
            and not frame.syntax.listed(item, "times")
        ):
            for stem in content_stems(frame.text(item)):
                nouns[stem].add(unit)
    return nouns


def _forbid_repeats(model: Model, x: Choices, frames: Sequence[Frame]) -> None:
    """No statement is made again in other words."""
    cores = [
        {
            stem
            for item, unit in zip(frame.items, frame.units, strict=True)
            if unit == CORE
            for stem in content_stems(frame.text(item))
        }
        for frame in frames
    ]
    for f, g in combinations(range(len(frames)), 2):
        if len(cores[f] & cores[g]) > _SAME_CONTENT * min(len(cores[f]), len(cores[g])):
            model.addCons(x[f, CORE] + x[g, CORE] <= 1)
