"""A parser that looks sentences up in written.toml, so that tests of the ILP need no Java."""

import tomllib
from pathlib import Path

from nltk import Tree

from paper_repro.core.parse import Parse, Token, read_tree

_WRITTEN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
_BRACKETS = {"-LRB-": "(", "-RRB-": ")"}


class WrittenParser:
    name, version = "stanford", "written"

    def analyse(self, sentences):
        return ((sentence, _read(sentence, _WRITTEN[sentence])) for sentence in sentences)

    def relabel(self, parse):
        return parse


def _read(sentence, tree):
    tokens, end = [], 0
    for leaf, tag in Tree.fromstring(tree).pos():
        word, relation, head = leaf.split("|")
        word = _BRACKETS.get(word, word)
        start = sentence.index(word, end)
        end = start + len(word)
        tokens.append(Token(word, start, end, tag, int(head) - 1, relation))
    return Parse(tuple(tokens), read_tree(tree))
