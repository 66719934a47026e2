"""The small encoders in `weights/`, which share one vocabulary."""

from functools import cache
from typing import Any

from paper_repro.core.files import WEIGHTS

VOCABULARY = "vocabulary.txt"
MOST_PIECES = 512


@cache
def tokenizer() -> Any:
    from tokenizers import BertWordPieceTokenizer

    return BertWordPieceTokenizer(str(WEIGHTS / VOCABULARY))


def pieces_of(text: str) -> list[int]:
    return tokenizer().encode(text, add_special_tokens=False).ids


@cache
def encoder(name: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # One thread, so that sums are taken in one order and every process gives the same bytes.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(WEIGHTS / name, options)
