"""Propose: the likeliest ways to shorten a sentence.

A cut is a path over the words that it keeps. An encoder scores each jump from one kept word to the
next, so it sees both ends of every gap. The scores are those of a CRF.
"""

import re
import zlib
from bisect import bisect_right
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paper_repro.core.encoder import MOST_PIECES, encoder, pieces_of, tokenizer
from paper_repro.core.parse import ROOT, Parse
from paper_repro.core.words import content_stems

ENCODER = "cutter.onnx"
MARKS, GAP_KINDS = 1024, 12
_WORD = re.compile(r"(?:(?!--)[^\s—–])*[^\W_](?:(?!--)[^\s—–])*")
_CUTS_OF_A_LENGTH = 4
MUCH_DOUBT, MOST_DOUBT = 14.0, 28.0
# A gap that leaves a word without its head breaks the line more often than its chance says.
_ACROSS_THE_PARSE, _SEVERAL_PHRASES = 2.0, 6
_LONGEST = 90


class Cut(NamedTuple):
    """`tokens` are the parse's. `doubt` sums the squared log chance of each gap."""

    tokens: tuple[int, ...]
    words: int
    doubt: float


class Input(NamedTuple):
    """What the encoder reads. Its nodes are the start, each word and the end."""

    pieces: NDArray[np.int64]
    marks: NDArray[np.int64]
    nodes: NDArray[np.float32]
    gaps: NDArray[np.int64]


@lru_cache(maxsize=64)
def propose(text: str, parse: Parse, told: frozenset[str] | None) -> list[Cut]:
    """The best few cuts of each length, the safest first.

    `told` has the stems of the main news, or is None for the sentence that tells it.
    """
    words = words_of(text, parse)
    if not 0 < len(words) <= _LONGEST:
        return []
    shown = show(text, parse, told)
    if len(shown.pieces) > MOST_PIECES:
        return []
    given = {name: value[None] for name, value in shown._asdict().items()}
    jumps = encoder(ENCODER).run(None, given)[0][0].astype(float)
    jumps[np.tril_indices(len(jumps))] = jumps[0, -1] = -np.inf
    # Keeping a word harms no line, so only a gap is doubted: a likely one hardly, a rare one much.
    across = shown.gaps % _SEVERAL_PHRASES > 0
    doubts = jump_chances(jumps) ** 2 * np.where(across, _ACROSS_THE_PARSE, 1)
    doubts[doubts > np.where(across, MUCH_DOUBT, MOST_DOUBT)] = np.inf
    np.fill_diagonal(doubts[:, 1:], 0.0)
    cuts = [
        Cut(tuple(token for node in path for token in words[node - 1]), len(path), -score)
        for score, path in best_paths(-doubts, _CUTS_OF_A_LENGTH)
    ]
    return sorted(cuts, key=lambda each: each.doubt)


def words_of(text: str, parse: Parse) -> list[list[int]]:
    """The tokens of each word as a person counts them, so that no cut splits "so-called"."""
    starts, found = [word.start() for word in _WORD.finditer(text)], dict[int, list[int]]()
    for index, token in enumerate(parse.tokens):
        if token.is_word:
            found.setdefault(max(1, bisect_right(starts, token.start)), []).append(index)
    return list(found.values())


def show(text: str, parse: Parse, told: Collection[str] | None) -> Input:
    words, tokens = words_of(text, parse), parse.tokens
    node_of = {token: node for node, word in enumerate(words, 1) for token in word}
    tops = [next((i for i in word if tokens[i].head not in word), word[0]) for word in words]
    # A word's pieces run from the space before it to that before the next, so they hold its marks.
    starts = [max(text.rfind(" ", 0, tokens[word[0]].start) + 1, 0) for word in words]
    for place in range(1, len(words)):
        if starts[place] < tokens[words[place - 1][-1]].end:
            starts[place] = tokens[words[place][0]].start
    rows = [(tokenizer().token_to_id("[CLS]"), 0, "", "", "")]
    for node, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True), 1):
        written, top = text[start:end], tokens[tops[node - 1]]
        new = told is not None and not set(content_stems(written)) & set(told)
        news = "first line" if told is None else "new" if new else "told"
        own = pieces_of(written) or [tokenizer().token_to_id("[UNK]")]
        rows += [(piece, node, top.tag, top.relation, news) for piece in own]
    rows.append((tokenizer().token_to_id("[SEP]"), len(words) + 1, "", "", ""))
    nodes = np.equal.outer(range(len(words) + 2), [row[1] for row in rows]).astype(np.float32)
    heads = [0 if tokens[top].head == ROOT else node_of.get(tokens[top].head, 0) for top in tops]
    return Input(
        np.array([row[0] for row in rows]),
        np.array([[zlib.crc32(mark.encode()) % MARKS for mark in row[2:]] for row in rows]),
        nodes / nodes.sum(axis=1, keepdims=True),
        gap_kinds(heads),
    )


def gap_kinds(heads: list[int]) -> NDArray[np.int64]:
    """For each jump, how the parse hangs on the words in its gap, and how they hang on the rest."""
    size = len(heads) + 2
    arcs = np.zeros((size + 1, size + 1), dtype=np.int64)
    arcs[range(2, size), np.array(heads) + 1] = 1
    below = arcs.cumsum(axis=0).cumsum(axis=1)
    first, last = np.arange(1, size + 1)[:, None], np.arange(size)[None, :]
    before = below[first, last] - below[first, first]
    within = below[last, last] - below[last, first] - before
    after = below[size, last] - below[size, first] - before - within
    several = last - first - within > 1
    return np.clip(before, 0, 1) + 2 * np.clip(after, 0, 2) + _SEVERAL_PHRASES * several


def best_paths(jumps: NDArray[np.float64], most: int) -> list[tuple[float, tuple[int, ...]]]:
    """For each number of words, the `most` best paths from the first node to the last."""
    size, found = len(jumps), []
    scores, paths = np.zeros(1), [(0,)]
    for count in range(1, size - 1):
        onward = scores[:, None] + jumps[[path[-1] for path in paths], count:-1]
        ranked = np.argsort(-onward, axis=0, kind="stable")[:most]
        rows, columns = ranked.ravel(), np.indices(ranked.shape)[1].ravel()
        possible = np.isfinite(onward[rows, columns])
        rows, columns = rows[possible], columns[possible]
        scores = onward[rows, columns]
        paths = [
            (*paths[r], c + count) for r, c in zip(rows.tolist(), columns.tolist(), strict=True)
        ]
        ended = scores + jumps[columns + count, -1]
        best = np.argsort(-ended, kind="stable")[:most]
        found += [(float(ended[i]), paths[i][1:]) for i in best if np.isfinite(ended[i])]
    return found


def jump_chances(jumps: NDArray[np.float64]) -> NDArray[np.float64]:
    """The log of each jump's chance, over all paths, by the forward and backward sums."""
    before, after = np.zeros((2, len(jumps)))
    for node in range(1, len(jumps)):
        before[node] = np.logaddexp.reduce(before[:node] + jumps[:node, node])
        after[-1 - node] = np.logaddexp.reduce(after[-node:] + jumps[-1 - node, -node:])
    return before[:, None] + jumps + after - before[-1]
