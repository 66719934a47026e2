"""Fine-tunes the encoder that finds accounts."""

import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from paper_repro.core.story import Record, Story
from paper_repro.ours.training.encoders import batched, export, fine_tune, pretrained
from paper_repro.reading.accounts import ABOVE, BELOW, ENCODER, JUDGED_AT_ONCE, Window, window
from paper_repro.reading.cleaning import clean

_PASSES, _BATCH, _RATE = 3, 8, 1.5e-4
# Real stories have few accounts, so each pass takes only a share of them.
_REAL_SHARE = 0.4


class Voiced(NamedTuple):
    """`others` says for each of the first sentences whether it is someone else's word."""

    story: Story
    others: list[bool]


def read_written(text: str) -> list[Voiced]:
    """Stories between lines of "---", with someone else's word between ⟦ and ⟧."""
    examples = []
    for marked in re.split(r"(?m)^---$", text):
        marked = re.sub(r"\n+", "\n\n", marked.strip())
        story = clean(Record("", re.sub("[⟦⟧]", " ", marked), "untitled"))
        middles = [(sentence.start + sentence.end) // 2 for sentence in story.sentences]
        others = [marked.rfind("⟦", 0, at) > marked.rfind("⟧", 0, at) for at in middles]
        examples.append(Voiced(story, others))
    return [each for each in examples if each.others]


def train_voice(written: Sequence[Voiced], real: Sequence[Voiced], folder: Path) -> None:
    import torch

    tagger = _tagger(pretrained())

    def loss(batch: list[tuple[Window, list[bool]]]) -> Any:
        rows = [torch.tensor(shown.pieces) for shown, _ in batch]
        pieces = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        log_odds = tagger(pieces, pieces > 0)
        means = [log_odds[n, a:b].mean() for n, (w, _) in enumerate(batch) for a, b in w.places]
        wanted = torch.tensor([float(other) for _, others in batch for other in others])
        return torch.nn.functional.binary_cross_entropy_with_logits(torch.stack(means), wanted)

    fine_tune(tagger, _batches(written, real), loss, {"encoder": _RATE, "head": _RATE})
    export(tagger, {"pieces": torch.ones(1, 9, dtype=torch.long)}, folder / ENCODER)


def _batches(written: Sequence[Voiced], real: Sequence[Voiced]) -> list[list[Any]]:
    """Each pass shows a story from its top or from further down, as a long one is read."""
    draw, batches = random.Random(0), []
    for _ in range(_PASSES):
        shown = []
        for story, others in [*written, *draw.sample(real, round(_REAL_SHARE * len(real)))]:
            first = 0
            if draw.random() < 0.3 and (room := [*others, True].index(True) - 2) > 0:
                first = draw.randrange(min(room, ABOVE) + 1)
            read = range(first, min(len(others), first + JUDGED_AT_ONCE + BELOW))
            shown.append((window(story, read), others[read.start : read.stop]))
        batches += batched(shown, lambda each: len(each[0].pieces), _BATCH, draw)
    return batches


def _tagger(encoder: Any) -> Any:
    import torch

    class Tagger(torch.nn.Module):
        """Log odds for each word piece. A sentence gets the mean of its own."""

        def __init__(self) -> None:
            super().__init__()
            self.encoder, self.head = encoder, torch.nn.Linear(encoder.config.hidden_size, 1)

        def forward(self, pieces: Any, mask: Any = None) -> Any:
            return self.head(self.encoder(pieces, mask).last_hidden_state)[..., 0]

    return Tagger()
