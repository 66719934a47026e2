"""Section 4, Sentence representation: dependencies merged onto the phrase tree (Figure 2)."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from paper_repro.core.parse import ROOT, Constituent, Parse, compounds

# Grammar rule 1. "Remain optimistic" now has an `acomp` where the paper's parser saw a copula.
MANDATORY = frozenset(
    ("nsubj", "nsubjpass", "dobj", "pobj", "infmod", "ccomp", "xcomp", "measure", "num", "acomp")
)
# Grammar rule 2.
_MAY_STAND_ALONE = frozenset(("ccomp", "advcl"))
OWN_TOKENS, SUBTREE = "own tokens", "subtree"
_OBJECTS = ("pobj", "dobj", "pcomp")
_TOP = -1
Edge = tuple[int, ...]
"""The child to take at each step from the top of the tree."""


class Phrase(NamedTuple):
    """A binary variable of the ILP. `parent` and `needs` count the phrases of one sentence."""

    tokens: tuple[int, ...]
    length: int
    relation: str
    parent: int | None
    needs: tuple[int, ...]


class _Nodes(NamedTuple):
    """The node that owns each token, and each labelled node's parent and relation."""

    owner: list[int]
    above: dict[int, tuple[int, str]]


def merge(parse: Parse, counting: str = OWN_TOKENS) -> list[Phrase]:
    """The phrases of a sentence, the top one first. Every token is in exactly one.

    Leaves merge "until each phrase node contains a minimum of two tokens". `counting` says which
    tokens those are: the ones that the phrase's own variable covers, or all in its subtree.
    """
    if parse.failed:
        nodes = _Nodes([_TOP] * len(parse.tokens), {})
    else:
        nodes = _label_tree(parse, parse.tree) if parse.tree else _label_subtrees(parse)
    word_of = compounds(parse)
    _join_small_nodes(parse, nodes, word_of)
    _move_conjunctions(parse, nodes)
    members: dict[int, list[int]] = {_TOP: []}
    for index in range(len(parse.tokens)):
        members.setdefault(nodes.owner[word_of[index]], []).append(index)
    if counting == OWN_TOKENS:
        _fill_lone_heads(members, nodes, word_of)
    number = {node: position for position, node in enumerate(members)}
    parents = [None, *(number[_parent(node, members, nodes)] for node in list(members)[1:])]
    relations = ["root", *(nodes.above[node][1] for node in list(members)[1:])]
    return [
        Phrase(
            tuple(tokens),
            len({word_of[index] for index in tokens}),
            relations[position],
            parents[position],
            _needs(position, parents, relations),
        )
        for position, tokens in enumerate(members.values())
    ]


def _needs(phrase: int, parents: list[int | None], relations: list[str]) -> tuple[int, ...]:
    """The two grammar rules, which constraint (1f) enforces."""
    needs = [i for i, p in enumerate(parents) if p == phrase and relations[i] in MANDATORY]
    if (parent := parents[phrase]) is not None and relations[phrase] not in _MAY_STAND_ALONE:
        needs.append(parent)
    return tuple(needs)


def _paths(node: Constituent | int, path: Edge = ()) -> dict[int, list[Edge]]:
    """For each token, the edges from the top down to it."""
    if isinstance(node, int):
        return {node: [path[: depth + 1] for depth in range(len(path))]}
    below = (_paths(child, (*path, n)) for n, child in enumerate(node.children))
    return {leaf: edges for each in below for leaf, edges in each.items()}


def edge_labels(parse: Parse, tree: Constituent) -> dict[Edge, str]:
    """The paper's greedy mapping of dependencies to the edges of the phrase tree."""
    paths, labels, decided = _paths(tree), dict[Edge, str](), set[Edge]()
    heads = list(parse.children[ROOT])
    for head in heads:
        for dependent in parse.children[head]:
            heads.append(dependent)
            if not parse.tokens[dependent].is_word:
                continue
            down = [edge for edge in paths[dependent] if edge not in paths[head]]
            if free := [edge for edge in down if edge not in decided]:
                labels[free[0]] = parse.tokens[dependent].relation
            decided.update(down, (edge for edge in paths[head] if edge not in paths[dependent]))
    return labels


def _label_tree(parse: Parse, tree: Constituent) -> _Nodes:
    labels, nodes = edge_labels(parse, tree), _Nodes([], {})
    number = {edge: position for position, edge in enumerate(labels)}
    for _, path in sorted(_paths(tree).items()):
        owner = _TOP
        for edge in (edge for edge in path if edge in labels):
            nodes.above[number[edge]], owner = (owner, labels[edge]), number[edge]
        nodes.owner.append(owner)
    return nodes


def _label_subtrees(parse: Parse) -> _Nodes:
    """With no phrase tree, each dependency subtree is a node."""
    owner = [_TOP if token.head == ROOT else index for index, token in enumerate(parse.tokens)]
    above = {i: (owner[t.head], t.relation) for i, t in enumerate(parse.tokens) if t.head != ROOT}
    return _Nodes(owner, above)


def _join_small_nodes(parse: Parse, nodes: _Nodes, word_of: list[int]) -> None:
    """A labelled node of one word loses its variable and joins its parent's."""
    sizes = Counter[int]()
    for index in set(word_of):
        node = nodes.owner[index]
        while node != _TOP and parse.tokens[index].is_word:
            sizes[node] += 1
            node = nodes.above[node][0]
    for index, node in enumerate(nodes.owner):
        while node != _TOP and sizes[node] < 2:
            node = nodes.above[node][0]
        nodes.owner[index] = node


def _parent(node: int, members: dict[int, list[int]], nodes: _Nodes) -> int:
    """The nearest node above that is still a phrase."""
    while (node := nodes.above[node][0]) not in members:
        pass
    return node


def _fill_lone_heads(members: dict[int, list[int]], nodes: _Nodes, word_of: list[int]) -> None:
    """A phrase such as "of" takes in its object, or else another child, or joins its parent."""

    def cost(child: int, head: int) -> tuple[bool, bool, bool, int]:
        relation = nodes.above[child][1]
        gap = min((abs(a - b) for a in members[child] for b in members[head]), default=0)
        return (
            relation not in _OBJECTS,
            relation in _MAY_STAND_ALONE,
            relation not in MANDATORY,
            gap,
        )

    for node in reversed(list(members)):
        while len(members) > 1 and node in members and len({word_of[i] for i in members[node]}) < 2:
            children = [n for n in members if n != _TOP and _parent(n, members, nodes) == node]
            child = min(children, key=partial(cost, head=node)) if children else node
            parent = _parent(child, members, nodes)
            members[parent] = sorted(members[parent] + members.pop(child))


def _move_conjunctions(parse: Parse, nodes: _Nodes) -> None:
    """ "And" goes with the conjunct after it, or it would dangle when that is dropped."""
    for index, token in enumerate(parse.tokens):
        if token.relation == "cc":
            later = [i for i in parse.dependents(token.head, "conj") if i > index]
            if later and token.head < index:
                nodes.owner[index] = nodes.owner[later[0]]
