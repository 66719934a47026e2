"""What every system is asked for, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, overload

from paper_repro.corpus.story import LeftOut, Span, Story
from paper_repro.errors import HighlightsError
from paper_repro.words import count_words


@dataclass(frozen=True)
class Highlight:
    """One line. `spans` point to its words in the article, and `sentence` is its source, uncut."""

    text: str
    spans: tuple[Span, ...]
    sentence: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Highlights(Sequence[Highlight]):
    """The highlights of one article. In Jupyter it shows what was kept and what was dropped."""

    _lines: tuple[Highlight, ...]
    warnings: list[str]
    _story: Story = field(repr=False, compare=False)

    @overload
    def __getitem__(self, index: int) -> Highlight: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Highlight]: ...
    def __getitem__(self, index: Any) -> Any:
        return self._lines[index]

    def __len__(self) -> int:
        return len(self._lines)

    @property
    def article(self) -> str:
        """The text that spans point into: as it was given, or the prose of marked-up text."""
        return self._story.article

    @property
    def left_out(self) -> tuple[LeftOut, ...]:
        """Each piece of the article that no system read, with the reason."""
        return self._story.left_out

    def __str__(self) -> str:
        return "\n".join(f"• {line.text}" for line in self)

    def _repr_html_(self) -> str:
        from paper_repro.view.article import article_view

        return article_view(self._story, self, self.warnings)


@dataclass(frozen=True)
class Limits:
    """The user's wishes. `max_words` is for a story and `max_chars` for each highlight."""

    count: int | None = None
    max_words: int | None = None
    max_chars: int | None = None
    compress: bool = True

    def __post_init__(self) -> None:
        for name in ("count", "max_words", "max_chars"):
            value = getattr(self, name)
            if value is not None and (type(value) is not int or value < 1):
                raise HighlightsError(f"{name} must be a whole number above zero, not {value!r}.")

    @property
    def on_length(self) -> bool:
        return bool(self.max_words or self.max_chars)

    def allow(self, lines: Sequence[Highlight]) -> bool:
        words = sum(count_words(line.text) for line in lines)
        longest = max((len(line.text) for line in lines), default=0)
        return words <= (self.max_words or words) and longest <= (self.max_chars or longest)


@dataclass
class Outcome:
    """A system's answer. `facts` are what the study counts: fallbacks, ILP sizes and times."""

    lines: list[Highlight] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    facts: dict[str, float] = field(default_factory=dict)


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
