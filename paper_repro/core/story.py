"""A story as it is read, and a story cleaned and split into sentences."""

from dataclasses import dataclass, field
from typing import NamedTuple

Span = tuple[int, int]


class LeftOut(NamedTuple):
    text: str
    reason: str


class Record(NamedTuple):
    """One story of a file. `layout` is plain, markdown, story (CNN's) or web (from markup).

    The article is `changed` if it is no longer the text as given, which spans would point into.
    """

    id: str
    article: str
    title: str | None = None
    highlights: tuple[str, ...] = ()
    layout: str = "plain"
    left_out: tuple[LeftOut, ...] = ()
    changed: bool = False
    link: str = ""
    date: str = ""


class Sentence(NamedTuple):
    """`text` stands in the article from `start`, with a space for each line break or markup."""

    text: str
    start: int
    paragraph: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Story:
    id: str
    article: str
    sentences: tuple[Sentence, ...]
    title: str | None = None
    references: tuple[tuple[str, ...], ...] = ()
    """Each reference summary, one sentence or highlight a line."""
    left_out: tuple[LeftOut, ...] = field(default=(), compare=False)

    @property
    def has_paragraphs(self) -> bool:
        return len({sentence.paragraph for sentence in self.sentences}) > 1

    @property
    def text(self) -> str:
        """The cleaned text."""
        return " ".join(sentence.text for sentence in self.sentences)
