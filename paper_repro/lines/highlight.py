"""What every system is asked for, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, overload

from paper_repro.corpus.story import LeftOut, Span, Story
from paper_repro.errors import HighlightsError
from paper_repro.words import count_words

_MOST_FOCUS = 10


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

    A line is `rewritten` if it was freed from its sentence, or has words from outside it.
    """

    text: str
    spans: tuple[Span, ...]
    sentence: str
    rewritten: bool = field(default=False, compare=False)
    explanation: Explanation | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return self.text


class Origin(NamedTuple):
    """`extracted` says that the article is the prose of marked-up text."""

    system: str | None = None
    parser: str | None = None
    extracted: bool = False
    explained: bool = False


@dataclass(frozen=True)
class Highlights(Sequence[Highlight]):
    """The highlights of one article. In Jupyter it shows what was kept and what was dropped."""

    _lines: tuple[Highlight, ...]
    warnings: list[str]
    _story: Story = field(repr=False, compare=False)
    _origin: Origin = field(default=Origin(), repr=False, compare=False)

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

    def to_dict(self) -> dict[str, Any]:
        """The record that the command writes as a line of JSON."""
        system, parser, extracted, explained = self._origin
        record: dict[str, Any] = {"id": self._story.id, "system": system, "parser": parser}
        record |= {"highlights": list(map(_record, self)), "warnings": list(self.warnings)}
        record |= {"article": self.article} if extracted else {}
        return record | ({"left_out": [x._asdict() for x in self.left_out]} if explained else {})

    def __str__(self) -> str:
        return "\n".join(f"• {line.text}" for line in self)

    def _repr_html_(self) -> str:
        from paper_repro.view.article import article_view

        return article_view(self._story, self, self.warnings, explain=self._origin.explained)


def _record(line: Highlight) -> dict[str, Any]:
    record = {"text": line.text, "spans": list(map(list, line.spans)), "sentence": line.sentence}
    if not line.explanation:
        return record | {"rewritten": line.rewritten}
    why, cut, kept, rewrites = line.explanation
    held = [{"text": text, "rule": rule} for text, rule in kept]
    explanation = {"why": why, "cut": list(cut), "kept": held, "rewrites": list(rewrites)}
    return record | {"rewritten": line.rewritten, "explanation": explanation}


@dataclass(frozen=True)
class Limits:
    """The user's wishes. `max_words` is for a story and `max_chars` for each highlight."""

    count: int | None = None
    max_words: int | None = None
    max_chars: int | None = None
    compress: bool = True
    focus: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("count", "max_words", "max_chars"):
            value = getattr(self, name)
            if value is not None and (type(value) is not int or value < 1):
                raise HighlightsError(f"{name} must be a whole number above zero, not {value!r}.")
        if not all(isinstance(word, str) and count_words(word) for word in self.focus):
            raise HighlightsError(f"focus must be a word or a list of words, not {self.focus!r}.")
        if len(self.focus) > _MOST_FOCUS:
            raise HighlightsError(f"focus takes at most {_MOST_FOCUS} words.")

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
