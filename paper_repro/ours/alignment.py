"""Which words of a sentence a shorter line kept."""

from collections.abc import Sequence

_GAP = 0.4


def align(line: Sequence[str], sentence: Sequence[str]) -> dict[int, int]:
    """From places in the line to places in the sentence: the most words, in the fewest runs."""
    # For each pair of like words, the best alignment that ends with it.
    best: dict[tuple[int, int], tuple[float, dict[int, int]]] = {(-1, -1): (0.0, {})}
    for i, word in enumerate(line):
        for j in (j for j, other in enumerate(sentence) if other == word):
            options = (
                (score + 1 - _GAP * (b != j - 1), pairs)
                for (a, b), (score, pairs) in reversed(
                    best.items()
                )  # Of equals, "the" goes with its noun.
                if a < i and b < j
            )
            score, pairs = max(options, key=lambda option: option[0])
            best[i, j] = score, pairs | {i: j}
    return max(best.values(), key=lambda option: option[0])[1]
