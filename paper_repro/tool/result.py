"""What the Python call returns, and the record that the command writes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, overload

from paper_repro.core.errors import Notice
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
    warnings: list[Notice]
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
    def title(self) -> str | None:
        """As given, or as found on top of the article."""
        return self._story.title

    @property
    def left_out(self) -> tuple[LeftOut, ...]:
        """Each piece of the article that no system read, with the reason."""
        return self._story.left_out

    def to_dict(self) -> dict[str, Any]:
        """The record that the command writes as a line of JSON."""
        system, parser, extracted, explained = self._origin
        record: dict[str, Any] = {"id": self._story.id, "system": system, "parser": parser}
        record |= {
            "highlights": list(map(_record, self)),
            "warnings": list(map(str, self.warnings)),
        }
        record["warning_codes"] = [each.code for each in self.warnings]
        record |= {"article": self.article} if extracted else {}
        return record | ({"left_out": [x._asdict() for x in self.left_out]} if explained else {})

    def __str__(self) -> str:
        return "\n".join(f"• {line.text}" for line in self)

    def _repr_html_(self) -> str:
        return article_view(self._story, self, self.warnings, explain=self._origin.explained)


def _record(line: Highlight) -> dict[str, Any]:
    record: dict[str, Any] = {"text": line.text, "spans": list(map(list, line.spans))}
    record |= {"sentence": line.sentence, "rewritten": line.rewritten}
    if line.explanation:
        why, cut, kept, rewrites = line.explanation
        held = [{"text": text, "rule": rule} for text, rule in kept]
        record["explanation"] = {
            "why": why,
            "cut": list(cut),
            "kept": held,
            "rewrites": list(rewrites),
        }
    if line.alternatives:
        record["alternatives"] = list(map(_record, line.alternatives))
    return record
