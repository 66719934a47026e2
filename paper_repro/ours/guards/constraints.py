"""What the ILPs of both our systems ask of frames. Frames are in output order."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pyscipopt import Expr, Model, Variable, quicksum

from paper_repro.core.cut import Insert
from paper_repro.core.highlight import Limits
from paper_repro.core.words import count_words, stems_of
from paper_repro.ours.guards.clause import SUBJECTS
from paper_repro.ours.guards.frames import CORE, Frame, UnclearWord

Key = tuple[int, int]
"""A frame's place in the list, and one of its units."""
Choices = dict[Key, Variable]
_INSISTENT = 200.0


class Size(NamedTuple):
    """By unit, and the units that hold each stem and pair of stems."""

    words: dict[int, int]
    chars: dict[int, int]
    concepts: dict[str, set[int]]


def measure(frame: Frame) -> Size:
    size = Size(dict.fromkeys(frame.units, 0), dict.fromkeys(frame.units, 0), defaultdict(set))
    tokens, text = frame.syntax.parse.tokens, frame.syntax.text
    stems, end = list[tuple[str, int]](), None
    for item, unit in zip(frame.items, frame.units, strict=True):
        written = frame.text(item)
        gap = " "
        if not isinstance(item, Insert) and end is not None and 0 <= tokens[item].start - end < 5:
            gap = text[end : tokens[item].start]
        attached = " " not in gap or written in ("'s", "’s")
        size.words[unit] += 0 if attached else max(1, count_words(written))
        size.chars[unit] += len(gap) + len(written)
        stems += [(stem, unit) for stem in stems_of(written)]
        end = None if isinstance(item, Insert) else tokens[item].end
    for stem, unit in stems:
        size.concepts[stem].add(unit)
    for (left, a), (right, b) in pairwise(stems):
        size.concepts[f"{left} {right}"].add(a if b == CORE or (a, b) in frame.requires else b)
    return size


def line_words(x: Choices, f: int, size: Size) -> Expr:
    return quicksum(words * x[f, unit] for unit, words in size.words.items())


def respect_frames(model: Model, x: Choices, frames: Sequence[Frame]) -> None:
    """A unit brings along those that it needs, and no statement is made twice."""
    carriers = defaultdict(list)
    heads = {(frame.sentence, head) for frame in frames for head in frame.draft.heads}
    for f, frame in enumerate(frames):
        s = frame.syntax
        for unit, needed in sorted(frame.requires):
            model.addCons(x[f, unit] <= x[f, needed])
        for item, unit in zip(frame.items, frame.units, strict=True):
            if isinstance(item, int) and (frame.sentence, item) in heads:
                lone = len(frame.draft.heads) == 1
                states = s.is_verb(item) or s.relation[item] == "appos" or lone
                if states and not (s.listed(item, "reporting") and s.dependents(item, "ccomp")):
                    carriers[frame.sentence, item].append((f, unit))
    for keys in carriers.values():
        if len(keys) > 1:
            model.addCons(quicksum(x[key] for key in keys) <= 1)


def keep_antecedents(model: Model, x: Choices, frames: Sequence[Frame]) -> None:
    """A reader takes "he" or "the country" from the line above, so that is the sentence above.

    It stands whole, since a cut could take the very person who is meant.
    """
    whole = {frame.sentence: f for f, frame in enumerate(frames) if not frame.draft.rule}
    for f, frame in enumerate(frames):
        for doubt in frame.unclear:
            if frame.sentence and _could_be_another(frame, doubt):
                if (above := whole.get(frame.sentence - 1)) is None:
                    model.addCons(x[f, doubt.unit] <= 0)
                    continue
                for unit in sorted(set(frames[above].units)):
                    model.addCons(x[f, doubt.unit] <= x[above, unit])


def _could_be_another(frame: Frame, doubt: UnclearWord) -> bool:
    s, word = frame.syntax, doubt.word
    is_subject = s.relation[word] in (*SUBJECTS, "poss")
    if doubt.rule in ("he-or-she", "the-aged"):
        return True
    if doubt.rule == "it-or-they":
        return is_subject
    return doubt.rule == "the-what" and s.word[word] in ("country", "nation") and is_subject


def respect_limits(model: Model, x: Choices, sizes: Sequence[Size], limits: Limits) -> None:
    """The lengths are firm. A word of `focus` is covered as in the paper's (1e), if it can be."""
    if limits.max_words:
        total = quicksum(line_words(x, f, size) for f, size in enumerate(sizes))
        model.addCons(total <= limits.max_words)
    for f, size in enumerate(sizes) if limits.max_chars else ():
        chars = quicksum(n * x[f, unit] for unit, n in size.chars.items())
        model.addCons(chars <= limits.max_chars * x[f, CORE])
    for stems in map(stems_of, limits.focus):
        wanted = [" ".join(pair) for pair in pairwise(stems)] or stems
        covered = model.addVar(ub=1, obj=_INSISTENT)
        for concept in wanted:
            model.addCons(covered <= quicksum(x[key] for key in _holders(sizes, {concept})))


def explainers(
    frames: Sequence[Frame], sizes: Sequence[Size], f: int, wanted: frozenset[str]
) -> list[Key]:
    """The units of earlier lines that would settle a doubt of frame `f`."""
    offering = [(g, CORE) for g in range(f) if wanted & frames[g].offers]
    return sorted({*_holders(sizes[:f], set(wanted)), *offering})


def _holders(sizes: Sequence[Size], concepts: set[str]) -> list[Key]:
    held = ((f, size.concepts.get(c, ())) for f, size in enumerate(sizes) for c in concepts)
    return sorted({(f, unit) for f, units in held for unit in units})
