"""How much a cut harms a line, as a small network learned it from graded cuts."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import groupby

from paper_repro.core.files import WEIGHTS, read_json
from paper_repro.core.parse import ROOT
from paper_repro.core.words import content_stems
from paper_repro.ours.candidates import Candidate
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.network import Features, Network, read_network

GRADER = "grader.json"
_LEAST_HARM = 0.02


def harm(line: Candidate, weights: Mapping[str, float], told: Collection[str] | None) -> float:
    """From 0, for the whole sentence, to about 1, for a broken cut."""
    if len(line.kept) == len(line.syntax.words):
        return 0.0
    (found,) = _grader()([describe(line.syntax, line.kept, line.doubt, weights, told)])
    return max(float(found), _LEAST_HARM)


@cache
def _grader() -> Network:
    return read_network(read_json(WEIGHTS / GRADER, "grader"))


def describe(
    s: Syntax,
    kept: frozenset[int],
    doubt: float,
    weights: Mapping[str, float],
    told: Collection[str] | None,
) -> Features:
    """`weights` has each stem's weight in the story. An edit needs `make train`."""
    lost = [word for word in s.words if word not in kept]
    held = set(content_stems(" ".join(s.word[word] for word in kept)))
    gone = [stem for stem in dict.fromkeys(content_stems(s.text)) if stem not in held]
    new = [weights.get(stem, 0.0) for stem in gone if told is None or stem not in told]
    row = {
        "doubt": math.sqrt(doubt),
        "lost": math.log1p(len(lost)) - 1.5,
        "share lost": 3 * len(lost) / len(s.words),
        "kept": 2 * math.log(len(kept) / 18),
        "new stems lost": len(new) / 4,
        "told stems lost": (len(gone) - len(new)) / 2,
        "weight lost": math.log1p(sum(new)),
        "most weight lost": max(new, default=0.0) / 6,
        "weight kept": math.log1p(sum(weights.get(stem, 0.0) for stem in sorted(held))) - 3,
        "first line": float(told is None),
    }
    marks = Counter([*_gaps(s, kept), *_broken_arcs(s, kept)])
    row |= {name: 0.5 * count for name, count in marks.items()}
    return row | {name: 0.15 * n for name, n in Counter(f"lost {s.tag[i]}" for i in lost).items()}


def _gaps(s: Syntax, kept: frozenset[int]) -> Iterator[str]:
    """The words at both ends of each gap, inside it and outside."""
    tags = dict(enumerate(s.tag))
    for stays, run in groupby(s.words, kept.__contains__):
        if not stays:
            gap = list(run)
            before = max((word for word in kept if word < gap[0]), default=-1)
            after = min((word for word in kept if word > gap[-1]), default=-1)
            yield f"gap of {min(len(gap), 6)}"
            yield f"gap between {tags.get(before)} and {tags.get(after)}"
            yield f"gap from {s.tag[gap[0]]} after {tags.get(before)}"
            yield f"gap to {s.tag[gap[-1]]} before {tags.get(after)}"
            yield f"gap after {s.at(before)}"
            yield f"gap before {s.at(after)}"
            yield f"gap opens with {s.word[gap[0]]}"
            yield f"gap ends in {s.word[gap[-1]]}"
            marks = (s.at(i) if i not in s.words else "" for i in (gap[0] - 1, gap[-1] + 1))
            yield f"gap marked {' and '.join(marks)}"
            yield f"gap in a quotation: {gap[0] in s.quoted} {gap[-1] in s.quoted}"


def _broken_arcs(s: Syntax, kept: frozenset[int]) -> Iterator[str]:
    """Each lost phrase that hung on a kept word, and each kept one that hung on a lost word."""
    for word in (each for each in s.words if s.head[each] != ROOT):
        head, relation = s.head[word], s.relation[word]
        if head in kept and word not in kept:
            phrase = s.subtree[word]
            yield f"dropped {relation}"
            yield f"dropped {relation} {s.tag[word]} of {s.tag[head][:3]}"
            yield f"dropped {relation} of {s.relation[head]}"
            yield f"dropped {relation} {s.word[phrase[0]]}"
            yield f"dropped {relation}, set off: {s.is_set_off(word)}, first: {word < head}"
            yield f"dropped from {s.word[head]}"
            yield f"dropped a time: {s.has(phrase, 'times')}, from {s.relation[head]}"
            if word > head and all(each < word for each in s.children[head] if each in kept):
                bare = not any(each > head for each in s.children[head] if each in kept)
                yield f"dropped the end of {s.relation[head]} {s.tag[head]}, bare: {bare}"
        elif word in kept and head not in kept:
            yield "orphan"
            yield f"orphan {relation}"
            yield f"orphan {relation} of {s.relation[head]}"
