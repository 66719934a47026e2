"""Figures 1 and 2: a sentence's phrase tree, its dependencies, and the two merged."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from paper_repro.core.parse import ROOT, Constituent, Parse, Token
from paper_repro.paper.phrases import OWN_TOKENS, edge_labels, merge
from paper_repro.parsing.cache import read_constituent
from paper_repro.report.canvas import BLUE, GREY, PAGE, Picture, styled
from paper_repro.study.evaluation.results import Results

_WIDEST = 125  # characters, across a page
_INDENT = 2


class _Node(NamedTuple):
    """`relation` labels the edge from the parent, which is then dashed."""

    text: str
    children: Sequence["_Node"] = ()
    relation: str = ""
    shaded: bool = False


class _Row(NamedTuple):
    """`above` is the parent's row."""

    node: _Node
    depth: int
    above: int


def figure1(results: Results) -> Picture:
    return two_parses(_example(results), results.signature(rouge=""))


def figure2(results: Results) -> Picture:
    return merged_parse(_example(results), results.signature(rouge=""))


@styled
def two_parses(parse: Parse, signature: str = "") -> Picture:
    trees = {"Phrase structure": _constituents(parse, {}), "Dependencies": _dependencies(parse)}
    return _side_by_side(trees, signature)


@styled
def merged_parse(parse: Parse, signature: str = "", counting: str = OWN_TOKENS) -> Picture:
    labelled = _constituents(parse, edge_labels(parse, parse.tree) if parse.tree else {})
    phrases = _phrases(parse, counting)
    return _side_by_side(
        {"Dependencies on the phrase tree": labelled, "Merged phrases": phrases}, signature
    )


@styled
def phrase_tree(
    parse: Parse, counting: str, notes: Sequence[str], chosen: Sequence[bool]
) -> Picture:
    """The merged tree, with a note for each phrase and the chosen ones shaded."""
    return _outlines({"Phrases": _phrases(parse, counting, notes, chosen)}, "")


def _example(results: Results) -> Parse:
    stored = results.facts("example")
    tree = stored["tree"] and read_constituent(stored["tree"])
    return Parse(tuple(Token(*token) for token in stored["tokens"]), tree)


def _constituents(parse: Parse, labels: dict[tuple[int, ...], str]) -> _Node | None:
    def node(part: Constituent | int, path: tuple[int, ...]) -> _Node:
        if isinstance(part, int):
            return _Node(
                f"{parse.tokens[part].tag}\n{parse.tokens[part].text}", (), labels.get(path, "")
            )
        children = [node(child, (*path, n)) for n, child in enumerate(part.children)]
        return _Node(part.label, children, labels.get(path, ""))

    return node(parse.tree, ()) if parse.tree else None


def _dependencies(parse: Parse) -> _Node:
    def node(index: int) -> _Node:
        children = [node(child) for child in parse.children[index] if parse.tokens[child].is_word]
        return _Node(parse.tokens[index].text, children, parse.tokens[index].relation)

    return node(parse.children[ROOT][0])


def _phrases(
    parse: Parse, counting: str, notes: Sequence[str] = (), chosen: Sequence[bool] = ()
) -> _Node:
    phrases = merge(parse, counting)

    def node(index: int) -> _Node:
        text = textwrap.fill(" ".join(parse.tokens[i].text for i in phrases[index].tokens), 18)
        children = [node(i) for i, phrase in enumerate(phrases) if phrase.parent == index]
        note = f"\n{notes[index]}" if notes else ""
        return _Node(text + note, children, phrases[index].relation, bool(chosen) and chosen[index])

    return node(0)


def _side_by_side(trees: dict[str, _Node | None], signature: str) -> Picture:
    drawn = {title: tree for title, tree in trees.items() if tree}
    widths = [_width(tree) + 2 for tree in drawn.values()]
    if sum(widths) > _WIDEST:
        return _outlines(drawn, signature)
    height = max(3.0, 0.55 * max(map(_height, drawn.values())))
    picture = Picture(PAGE, height, signature)
    for axes, letter, title in zip(
        picture.panels(1, len(drawn), width_ratios=widths), "ab", drawn, strict=False
    ):
        axes.set_title(f"({letter}) {title}")
        _draw(axes, drawn[title])
    return picture


def _outlines(trees: dict[str, _Node], signature: str) -> Picture:
    """A row for each node, so that a long sentence grows downwards and its type stays large."""
    rows = {title: list(_rows(tree)) for title, tree in trees.items()}
    widths = [
        max(
            len(title),
            *(_INDENT * row.depth + len(row.node.relation + row.node.text) for row in each),
        )
        + 4
        for title, each in rows.items()
    ]
    height = max(map(len, rows.values()))
    picture = Picture(0.075 * sum(widths) + 0.3, 0.17 * height + 0.6, signature)
    panels = picture.panels(1, len(trees), width_ratios=widths)
    for axes, (title, each), width in zip(panels, rows.items(), widths, strict=True):
        for number, (node, depth, above) in enumerate(each):
            left = _INDENT * depth
            if depth:
                stem, line = left - _INDENT + 0.5, "--" if node.relation else "-"
                axes.plot([stem, stem], [above + 0.45, number], color="#bbbbbb", lw=0.8)
                axes.plot([stem, left - 0.2], [number, number], line, color=GREY, lw=0.8)
            text, box = node.text.replace("\n", " "), {"color": "#cfe8ff", "pad": 1}
            look = {"va": "center", "bbox": box if node.shaded else None}
            if node.relation:
                label = axes.text(left, number, node.relation, color=BLUE, va="center")
                beside = {"xycoords": (label, "data"), "textcoords": "offset points"}
                axes.annotate(text, (1, number), (4, 0), **beside, **look)
            else:
                axes.text(left, number, text, **look)
        axes.set(xlim=(0, width), ylim=(height - 0.4, -0.6))
        axes.set_title(title, loc="left", weight="bold")
        axes.axis("off")
    return picture


def _rows(node: _Node, depth: int = 0, number: int = 0, above: int = 0) -> Iterator[_Row]:
    yield _Row(node, depth, above)
    below = number + 1
    for child in node.children:
        own = list(_rows(child, depth + 1, below, number))
        yield from own
        below += len(own)


def _draw(axes: Any, top: _Node) -> None:
    def place(node: _Node, depth: int, left: float) -> float:
        edge = left + (_width(node) - sum(map(_width, node.children))) / 2
        below = []
        for child in node.children:
            below.append(place(child, depth + 1, edge))
            edge += _width(child)
        x = (below[0] + below[-1]) / 2 if below else left + _width(node) / 2
        for child, at in zip(node.children, below, strict=True):
            line = "--" if child.relation else "-"
            axes.plot([x, at], [-depth, -depth - 1], line, color=GREY, lw=0.8)
            if child.relation:
                label = {"color": BLUE, "size": 7, "bbox": {"color": "white", "pad": 0.5}}
                axes.text(0.45 * x + 0.55 * at, -depth - 0.55, child.relation, **label, **centred)
        box = {"color": "#cfe8ff" if node.shaded else "white", "pad": 1.5}
        axes.text(x, -depth, node.text, bbox=box, **centred)
        return x

    centred = {"ha": "center", "va": "center"}
    place(top, 0, 0)
    axes.set(xlim=(0, _width(top)), ylim=(0.6 - _height(top), 0.4))
    axes.axis("off")


def _width(node: _Node) -> int:
    """In characters."""
    own = max(*map(len, node.text.split("\n")), 2 * len(node.relation)) + 2
    return max(own, sum(map(_width, node.children)))


def _height(node: _Node) -> int:
    return 1 + max(map(_height, node.children), default=0)
