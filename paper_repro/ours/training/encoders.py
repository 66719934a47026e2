"""What the two encoders' training shares: the pretrained model, the loop and the export."""

import random
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

_PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
_Example = TypeVar("_Example")


def pretrained() -> Any:
    import torch
    from transformers import AutoModel

    torch.manual_seed(0)
    encoder = AutoModel.from_pretrained(_PRETRAINED, attention_probs_dropout_prob=0.0)
    # Words that no example has keep their place among those that one does.
    encoder.embeddings.word_embeddings.requires_grad_(False)
    return encoder


def batched(
    examples: Sequence[_Example], length: Callable[[_Example], int], size: int, draw: random.Random
) -> list[list[_Example]]:
    """Of like lengths, so that little is padding."""
    ordered = sorted(examples, key=lambda each: length(each) + size * draw.random())
    made = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    return draw.sample(made, len(made))


def fine_tune(
    network: Any, batches: Sequence[Any], loss: Callable[[Any], Any], rates: Mapping[str, float]
) -> None:
    """`rates` has a rate of learning for each part of the network, by its name."""
    import torch
    from transformers import get_linear_schedule_with_warmup

    groups = [
        {"params": [p for p in part.parameters() if p.requires_grad], "lr": rates[name]}
        for name, part in network.named_children()
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 20, len(batches))
    network.train()
    for batch in tqdm(batches, f"Training ({type(network).__name__})", mininterval=20):
        loss(batch).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    network.eval()


def export(network: Any, example: Mapping[str, Any], path: Path) -> None:
    """`example` has a batch of one for each input."""
    import torch
    from onnxruntime.quantization import quantize_dynamic

    axes = {name: {n: f"{name}{n}" for n in range(1, x.ndim)} for name, x in example.items()}
    with tempfile.TemporaryDirectory() as scratch:
        full, given = Path(scratch, path.name), tuple(example.values())
        torch.onnx.export(
            network, given, full, input_names=list(example), dynamic_axes=axes, dynamo=False
        )
        # Seven bits, because without VNNI a processor's sums of eight-bit products overflow.
        quantize_dynamic(full, path, per_channel=True, reduce_range=True)
