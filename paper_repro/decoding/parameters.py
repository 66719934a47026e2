"""The settings of the paper's two ILPs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    """The defaults are the paper's. `offset` is added to every salience."""

    max_highlights: int = 4
    total_tokens: int = 75
    min_tokens: int = 8
    max_tokens: int = 28
    topic_words: int = 5
    baseline_sentences: int = 3
    offset: float = 0.0
    grammar: bool = True
    firm_minimum: bool = False
    """Keep `min_tokens` under a limit on words, which otherwise overrides it."""


PAPER = Parameters()
