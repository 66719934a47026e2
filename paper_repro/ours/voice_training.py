"""Fine-tunes the encoder that finds accounts. It needs the `train` extra."""

import random
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from paper_repro.core.files import write_text
from paper_repro.core.story import Record, Story
from paper_repro.reading.accounts import ABOVE, BELOW, ENCODER, JUDGED_AT_ONCE, VOCABULARY, window
from paper_repro.reading.cleaning import clean

_PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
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
    from tokenizers import BertWordPieceTokenizer
    from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

    torch.manual_seed(0)
    numbers = AutoTokenizer.from_pretrained(_PRETRAINED).get_vocab()
    write_text(folder / VOCABULARY, "".join(f"{p}\n" for p in sorted(numbers, key=numbers.get)))
    tokenizer = BertWordPieceTokenizer(str(folder / VOCABULARY))
    encoder = AutoModel.from_pretrained(_PRETRAINED, attention_probs_dropout_prob=0.0)
    # Words that no example has keep their place among those that one does.
    encoder.embeddings.word_embeddings.requires_grad_(False)
    tagger = _tagger(encoder).train()
    batches = _batches(written, real, tokenizer)
    optimiser = torch.optim.AdamW([p for p in tagger.parameters() if p.requires_grad], _RATE)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 20, len(batches))
    for batch in tqdm(batches, "Training the voice encoder", mininterval=20):
        rows = [torch.tensor(shown.pieces) for shown, _ in batch]
        pieces = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        log_odds = tagger(pieces, pieces > 0)
        means = [log_odds[n, a:b].mean() for n, (w, _) in enumerate(batch) for a, b in w.places]
        wanted = torch.tensor([float(other) for _, others in batch for other in others])
        torch.nn.functional.binary_cross_entropy_with_logits(torch.stack(means), wanted).backward()
        torch.nn.utils.clip_grad_norm_(tagger.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    _export(tagger.eval(), folder / ENCODER)


def _batches(written: Sequence[Voiced], real: Sequence[Voiced], tokenizer: Any) -> list[list[Any]]:
    """Each pass shows a story from its top or from further down, as a long one is read."""
    draw, batches = random.Random(0), []
    for _ in range(_PASSES):
        shown = []
        for story, others in [*written, *draw.sample(real, round(_REAL_SHARE * len(real)))]:
            first = 0
            if draw.random() < 0.3 and (room := [*others, True].index(True) - 2) > 0:
                first = draw.randrange(min(room, ABOVE) + 1)
            read = range(first, min(len(others), first + JUDGED_AT_ONCE + BELOW))
            shown.append((window(story, read, tokenizer), others[read.start : read.stop]))
        shown.sort(key=lambda each: len(each[0].pieces) + 20 * draw.random())
        made = [shown[start : start + _BATCH] for start in range(0, len(shown), _BATCH)]
        batches += draw.sample(made, len(made))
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


def _export(tagger: Any, path: Path) -> None:
    import torch
    from onnxruntime.quantization import quantize_dynamic

    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch, path.name)
        example, axes = (torch.ones(1, 9, dtype=torch.long),), {"pieces": {1: "length"}}
        torch.onnx.export(
            tagger, example, full, input_names=["pieces"], dynamic_axes=axes, dynamo=False
        )
        # Seven bits, because without VNNI a processor's sums of eight-bit products overflow.
        quantize_dynamic(full, path, per_channel=True, reduce_range=True)
