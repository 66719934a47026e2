"""The parts of a sentence that could go, before any rule is asked."""

from collections.abc import Iterator
from typing import NamedTuple

from paper_repro.core.parse import ROOT
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.names import Mentions

# Subjects, objects and their like: no parser's mistake makes these optional.
_NEEDED = (
    *("nsubj", "nsubjpass", "dobj", "pobj", "infmod", "ccomp", "xcomp", "measure", "num"),
    *("acomp", "punct"),
)


class Part(NamedTuple):
    """`kind` is its relation to `above`, or "bracket" or "title". `chance` is of a harmless cut."""

    kind: str
    head: int
    above: int
    words: list[int]
    chance: float = 1.0


def parts(s: Syntax, mentions: Mentions) -> Iterator[Part]:
    """Two parts are apart, or one is inside the other, except where a parse is wrong."""
    for head in s.words:
        if s.head[head] != ROOT and s.relation[head] not in _NEEDED and s.compound[head] == head:
            joiner = s.conjunction(head) if s.relation[head] == "conj" else None
            words = s.subtree[head] if joiner is None else [joiner, *s.subtree[head]]
            yield Part(s.relation[head], head, s.head[head], words)
        yield from _title(s, head, mentions)
    for group in map(sorted, s.brackets):
        if group[0] > 1:
            yield Part("bracket", group[0], group[0] - 2, group)


def _title(s: Syntax, name: int, mentions: Mentions) -> Iterator[Part]:
    """What stands before a full name: "Police spokesman" Tom Hale."""
    if s.tag[name] != "NNP" or s.relation[name] in ("nn", "appos", "conj"):
        return
    text = s.written(s.hyphenated(name))
    if mentions.is_human(text) and (person := mentions.person(text)):
        start = s.parse.tokens[name].end - len(person.full.text)
        title = [i for i in s.subtree[name] if s.parse.tokens[i].end < start]
        plain = not s.dependents(name, "conj") and all(s.tag[i] != "CC" for i in title)
        if title and plain and s.text.startswith(person.full.text, start):
            yield Part("title", title[-1], name, title)
