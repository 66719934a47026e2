"""A word of a draft as a reader meets it, and what a rule can find out about it."""

from typing import NamedTuple

from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.names import Mentions


class Place(NamedTuple):
    """`line` is the draft's words, and `named` those of them that a name has replaced so far."""

    s: Syntax
    word: int
    line: list[int]
    named: set[int]
    sentence: int
    mentions: Mentions

    @property
    def before(self) -> list[int]:
        return self.line[: self.line.index(self.word)]


class Finding(NamedTuple):
    """The word `leans_on` others of its line, or an earlier line must hold one that is `wanted`.

    What is wanted are stems and tags. If there are none, no line can explain the word.
    """

    leans_on: tuple[int, ...] = ()
    wanted: frozenset[str] = frozenset()


UNEXPLAINED = Finding()


def wants(*names: str) -> Finding:
    return Finding(wanted=frozenset(names))


def tag(sentence: int, kind: str = "news") -> str:
    return f"<{sentence} {kind}>"


def is_person(s: Syntax, index: int, mentions: Mentions) -> bool:
    if s.tag[index] != "NNP":
        return s.listed(index, "person_nouns") or s.word[index] == "old"
    text = s.written(s.hyphenated(index))
    return (
        mentions.is_human(text)
        or mentions.person(text) is not None
        or s.listed(index, "person_nouns")
    )
