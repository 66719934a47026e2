"""Fine-tunes the cutter, as a CRF over the jumps between kept words."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from paper_repro.core.parse import Parse, Parser
from paper_repro.core.words import content_stems
from paper_repro.ours.cutter import ENCODER, GAP_KINDS, MARKS, Input, show, words_of
from paper_repro.ours.training.encoders import batched, export, fine_tune, pretrained
from paper_repro.ours.training.labels import Labelled, Line
from paper_repro.parsing.parsers import parse_all

_PASSES, _BATCH, _WIDTH = 3, 16, 96
_RATES = {"encoder": 1.5e-4, "marks": 1e-3, "head": 1e-3}
_LONGEST, _NEVER = 60, -1e4


class Example(NamedTuple):
    """The nodes that the best cut keeps, and those of the tight one if there is any."""

    shown: Input
    best: list[int]
    tight: list[int]


def cut_examples(best: Labelled, tight: Labelled | None, parser: Parser) -> list[Example]:
    texts = [best.story.sentences[line.sentence].text for line in best.lines]
    shorter = {line.sentence: line for line in tight.lines} if tight else {}
    examples, told = [], set(content_stems(texts[0]))
    for line, text, parse in zip(best.lines, texts, parse_all(parser, texts), strict=True):
        kept = kept_nodes(text, parse, line)
        if kept and len(words_of(text, parse)) <= _LONGEST:
            shown = show(text, parse, None if line is best.lines[0] else told)
            other = shorter.get(line.sentence)
            examples.append(Example(shown, kept, kept_nodes(text, parse, other) if other else []))
    return examples


def train_cutter(examples: Sequence[Example], folder: Path) -> Any:
    network, draw = _network(pretrained()), random.Random(0)
    batches = [
        batch
        for _ in range(_PASSES)
        for batch in batched(examples, lambda each: len(each.shown.pieces), _BATCH, draw)
    ]
    fine_tune(network, batches, partial(_loss, network), _RATES)
    export(network, _stacked(examples[:1]), folder / ENCODER)
    return network


def kept_nodes(text: str, parse: Parse, line: Line) -> list[int]:
    spans = ((parse.tokens[w[0]].start, parse.tokens[w[-1]].end) for w in words_of(text, parse))
    return [n for n, span in enumerate(spans, 1) if not line.kept.isdisjoint(range(*span))]


def _stacked(batch: Sequence[Example]) -> dict[str, Any]:
    import torch

    stacked = {}
    for name, arrays in zip(
        Input._fields, zip(*(x.shown for x in batch), strict=True), strict=True
    ):
        shape = np.max([array.shape for array in arrays], axis=0)
        padded = [np.pad(array, [(0, n) for n in shape - array.shape]) for array in arrays]
        stacked[name] = torch.from_numpy(np.stack(padded))
    return stacked


def _loss(network: Any, batch: Sequence[Example]) -> Any:
    """The best cut competes with every other, and the tight one only with those of its length."""
    import torch

    given = _stacked(batch)
    jumps = network(*given.values(), mask=given["pieces"] > 0)
    jumps = jumps.masked_fill(torch.ones_like(jumps[0], dtype=torch.bool).tril(), _NEVER)
    ends = [len(each.shown.nodes) - 1 for each in batch]
    reached, by_length = jumps[:, 0], []
    for _ in range(max(ends) - 1):
        reached = (reached[:, :, None] + jumps).logsumexp(1)
        by_length.append(reached[range(len(batch)), ends])
    losses = []
    for each, own, end, totals in zip(batch, jumps, ends, torch.stack(by_length, 1), strict=True):
        losses.append(totals.logsumexp(0) - own[[0, *each.best], [*each.best, end]].sum())
        if each.tight:
            score = own[[0, *each.tight], [*each.tight, end]].sum()
            losses.append(totals[len(each.tight) - 1] - score)
    return torch.stack(losses).sum() / len(batch)


def _network(encoder: Any) -> Any:
    import torch
    from torch import nn

    size = encoder.config.hidden_size

    class Cutter(nn.Module):
        """A jump scores the word that it lands on, and the gap that it leaves."""

        def __init__(self) -> None:
            super().__init__()
            self.encoder, self.marks = encoder, nn.Embedding(MARKS, size)
            nn.init.zeros_(self.marks.weight)
            self.head = nn.ModuleDict(
                {
                    "left": nn.Linear(2 * size, _WIDTH),
                    "right": nn.Linear(2 * size, _WIDTH),
                    "kind": nn.Embedding(GAP_KINDS, _WIDTH),
                    "gap": nn.Linear(_WIDTH, 1),
                    "word": nn.Linear(size, 1),
                }
            )

        def forward(self, pieces: Any, marks: Any, nodes: Any, gaps: Any, mask: Any = None) -> Any:
            given = self.encoder.embeddings.word_embeddings(pieces) + self.marks(marks).sum(2)
            read = nodes @ self.encoder(inputs_embeds=given, attention_mask=mask).last_hidden_state
            pairs = torch.cat([read[:, :-1], read[:, 1:]], 2)
            left = nn.functional.pad(self.head["left"](pairs), (0, 0, 0, 1))
            right = nn.functional.pad(self.head["right"](pairs), (0, 0, 1, 0))
            both = (left[:, :, None] + right[:, None] + self.head["kind"](gaps)).relu()
            gap = self.head["gap"](both)[..., 0].triu(2)
            return gap + self.head["word"](read)[:, None, :, 0]

    return Cutter()
