"""What every parser returns, and what every parser must offer."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple, Protocol

ROOT = -1
_MARKS = ".,;:!?…-–—_\"'`“”‘’«»()[]{} "


class Token(NamedTuple):
    """A word or mark. Offsets count code points from the start of its sentence."""

    text: str
    start: int
    end: int
    tag: str
    head: int
    relation: str

    @property
    def is_word(self) -> bool:
        """Anything but punctuation: "$", "%" and a possessive's apostrophe count as words."""
        return self.tag == "POS" or bool(self.text.strip(_MARKS))


class Constituent(NamedTuple):
    """A node of a phrase tree. A leaf is the index of a token."""

    label: str
    children: tuple[Constituent | int, ...]

    def leaves(self) -> list[int]:
        return [
            leaf
            for child in self.children
            for leaf in ([child] if isinstance(child, int) else child.leaves())
        ]


@dataclass(frozen=True)
class Parse:
    """Penn tags and dependencies, and a phrase tree if the parser builds one."""

    tokens: tuple[Token, ...]
    tree: Constituent | None = None
    failed: bool = False

    @cached_property
    def children(self) -> list[list[int]]:
        """The dependents of each token. The last entry, at ROOT, lists the roots."""
        children: list[list[int]] = [[] for _ in range(len(self.tokens) + 1)]
        for index, token in enumerate(self.tokens):
            children[token.head].append(index)
        return children

    def subtree(self, head: int) -> list[int]:
        found = [head]
        for index in found:
            found.extend(self.children[index])
        return sorted(found)

    def dependents(self, head: int, *relations: str) -> list[int]:
        return [i for i in self.children[head] if self.tokens[i].relation in relations]


class Parser(Hashable, Protocol):
    name: str
    version: str

    def analyse(self, sentences: Sequence[str]) -> Iterator[tuple[str, Parse]]:
        """Each sentence with its parse in the parser's own labels, in any order."""

    def relabel(self, parse: Parse) -> Parse:
        """The same parse under the paper's relation names."""


def unparsed(sentence: str) -> Parse:
    """Stands in for a parse that failed: tokens only, all hanging from the first."""
    matches = re.finditer(r"\w+|[^\w\s]", sentence)
    tokens = (
        Token(match[0], match.start(), match.end(), "X", 0 if index else ROOT, "dep")
        for index, match in enumerate(matches)
    )
    return Parse(tuple(tokens), failed=True)


def read_tree(bracketed: str) -> Constituent:
    """Read a Penn tree. Leaves are numbered in order, because parsers escape their text."""
    from nltk import Tree

    leaves = count()

    def node(tree: Tree) -> Constituent | int:
        if tree and isinstance(tree[0], str):
            return next(leaves)
        return Constituent(tree.label(), tuple(map(node, tree)))

    top = Constituent("ROOT", (node(Tree.fromstring(bracketed)),))
    while top.label == "ROOT" and len(top.children) == 1 and not isinstance(top.children[0], int):
        top = top.children[0]
    return top


def compounds(parse: Parse) -> list[int]:
    """For each token, the head of the hyphenated word that it is in, or else itself."""
    tokens, groups = parse.tokens, list[list[int]]()

    def joins(i: int) -> bool:
        inside = 0 < i < len(tokens) - 1 and tokens[i].text in ("-", "/", "–", "‑")
        return inside and (tokens[i - 1].end, tokens[i].end) == (
            tokens[i].start,
            tokens[i + 1].start,
        )

    for index in range(len(tokens)):
        if joins(index) or joins(index - 1):
            groups[-1].append(index)
        else:
            groups.append([index])
    heads = []
    for group in groups:
        outward = [i for i in group if tokens[i].head not in group and tokens[i].is_word]
        heads += [(outward or group)[-1]] * len(group)
    return heads
