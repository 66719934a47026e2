"""What the Python call returns, and the record that the command writes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, overload

from paper_repro.core.highlight import Highlight
from paper_repro.core.story import LeftOut, Story
from paper_repro.tool.view import article_view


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
        return article_view(self._story, self, self.warnings, explain=self._origin.explained)


def _record(line: Highlight) -> dict[str, Any]:
    record = {"text": line.text, "spans": list(map(list, line.spans)), "sentence": line.sentence}
    if not line.explanation:
        return record | {"rewritten": line.rewritten}
    why, cut, kept, rewrites = line.explanation
    held = [{"text": text, "rule": rule} for text, rule in kept]
    explanation = {"why": why, "cut": list(cut), "kept": held, "rewrites": list(rewrites)}
    return record | {"rewritten": line.rewritten, "explanation": explanation}
