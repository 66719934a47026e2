"""Section 5, Highlight generation: the limits of the two ILPs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    """The defaults are the paper's. `offset` is added to every salience."""

    max_highlights: int = 4  # N_S in (1h)
    total_tokens: int = 75  # L_T in (1b)
    min_tokens: int = 8  # L_m in (1d)
    max_tokens: int = 28  # L_M in (1c)
    topic_words: int = 5  # the size of T in (1e) and (2b)
    baseline_sentences: int = 3  # N_S in (2c)
    offset: float = 0.0
    grammar: bool = True  # (1f)
    firm_minimum: bool = False
    """Keep `min_tokens` under a limit on words, which otherwise overrides it."""
    tie_seed: int = 0
    """Any but 0 breaks ties by a seeded order, in place of the story's own."""


PAPER = Parameters()
