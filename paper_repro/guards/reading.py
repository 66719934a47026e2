"""What the standing-alone guard finds out about the words of a draft."""

from dataclasses import dataclass, field

from paper_repro.guards.clause import Syntax
from paper_repro.guards.names import Cast, Person
from paper_repro.lines.cut import Insert


@dataclass
class Reading:
    """What a draft's words need, each keyed by its token."""

    dropped: set[int] = field(default_factory=set)
    unexplained: set[int] = field(default_factory=set)
    replaced: dict[int, list[Insert]] = field(default_factory=dict)
    people: dict[int, Person] = field(default_factory=dict)
    leans_on: list[tuple[int, int]] = field(default_factory=list)
    needs: dict[int, frozenset[str]] = field(default_factory=dict)
    """An earlier highlight must hold one of these stems, or offer one of these tags."""


def tag(sentence: int, kind: str = "news") -> str:
    return f"<{sentence} {kind}>"


def is_person(s: Syntax, index: int, cast: Cast) -> bool:
    text = s.parse.tokens[index].text
    named = s.tag[index] == "NNP" and (cast.is_human(text) or cast.person(text) is not None)
    return named or s.listed(index, "person_nouns") or s.word[index] == "old"
