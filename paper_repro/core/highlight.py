"""What every system is asked for, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from paper_repro.core.errors import HighlightsError, Notice
from paper_repro.core.story import Span
from paper_repro.core.words import count_words

_MOST_WISHES = 10


class Explanation(NamedTuple):
    """`kept` pairs words that might have gone with the rule that kept them."""

    why: str
    cut: tuple[str, ...] = ()
    kept: tuple[tuple[str, str], ...] = ()
    rewrites: tuple[str, ...] = ()

    def notes(self) -> list[str]:
        return [
            self.why,
            *(f"Rewritten by {rule}." for rule in self.rewrites),
            *(f"Cut: {text}" for text in self.cut),
            *(f"Kept by {rule}: {text}" for text, rule in self.kept),
        ]


@dataclass(frozen=True)
class Highlight:
    """One line. `spans` point to its words in the article, and `sentence` is its source, uncut.

    A line is `rewritten` if it is a clause taken out of its sentence, or has words from outside it.
    """

    text: str
    spans: tuple[Span, ...]
    sentence: str
    rewritten: bool = field(default=False, compare=False)
    explanation: Explanation | None = field(default=None, compare=False, repr=False)
    alternatives: tuple["Highlight", ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Limits:
    """The user's wishes. `max_words` is for a story and `max_chars` for each highlight."""

    count: int | None = None
    max_words: int | None = None
    max_chars: int | None = None
    compress: bool = True
    focus: tuple[str, ...] = ()
    pin: tuple[str, ...] = ()
    ban: tuple[str, ...] = ()
    alternatives: int = 0

    def __post_init__(self) -> None:
        for name in ("count", "max_words", "max_chars"):
            value = getattr(self, name)
            if value is not None and (type(value) is not int or value < 1):
                raise HighlightsError(f"{name} must be a whole number above zero, not {value!r}.")
        if type(self.alternatives) is not int or not 0 <= self.alternatives <= _MOST_WISHES:
            raise HighlightsError(f"alternatives must be a whole number from 0 to {_MOST_WISHES}.")
        for name in ("focus", "pin", "ban"):
            given = getattr(self, name)
            if not all(isinstance(words, str) and count_words(words) for words in given):
                raise HighlightsError(f"{name} must be words, or a list of them, not {given!r}.")
            if len(given) > _MOST_WISHES:
                raise HighlightsError(f"{name} can be given at most {_MOST_WISHES} times.")

    @property
    def on_length(self) -> bool:
        return bool(self.max_words or self.max_chars)

    def allow(self, lines: Sequence[Highlight]) -> bool:
        words = sum(count_words(line.text) for line in lines)
        longest = max((len(line.text) for line in lines), default=0)
        return words <= (self.max_words or words) and longest <= (self.max_chars or longest)


@dataclass
class Outcome:
    """A system's answer. `facts` are what the study counts: fallbacks and ILP sizes."""

    lines: list[Highlight] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    facts: dict[str, float] = field(default_factory=dict)
    chosen: list[int] = field(default_factory=list)
    """The candidates that one of the paper's ILPs took."""


NO_LIMITS = Limits()


def within_limits(limits: Limits, attempt: Callable[[Limits], Outcome | None]) -> Outcome | None:
    """Tidying adds marks that an ILP did not count, so ask for less until the print fits."""
    asked = limits
    while (outcome := attempt(asked)) and not limits.allow(outcome.lines):
        words, chars = asked.max_words, asked.max_chars
        if 1 in (words, chars):
            return None
        asked = replace(asked, max_words=words and words - 1, max_chars=chars and chars - 1)
    return outcome
