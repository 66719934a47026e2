"""How a story's result is written."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from paper_repro.corpus.fields import Failure
from paper_repro.corpus.story import Record
from paper_repro.lines.highlight import Highlights
from paper_repro.tool.settings import Settings
from paper_repro.view.text import escape_markdown, render
from paper_repro.words import one_line

FORMATS = {"text": ".txt", "markdown": ".md", "html": ".html", "jsonl": ".jsonl"}
# Some readers of JSON Lines would end a line at these.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


class Written(NamedTuple):
    """`messages` are for standard error."""

    text: str
    messages: list[str]
    failed: bool = False


def write_result(
    record: Record, result: Highlights, settings: Settings, form: str, many: bool
) -> Written:
    if form == "jsonl":
        lines = [{"text": h.text, "spans": h.spans, "sentence": h.sentence} for h in result]
        row = {"id": record.id, "system": settings.system, "parser": settings.parser}
        extracted: dict[str, object] = {}
        if record.layout == "web" or result.article != record.article:
            extracted["article"] = result.article
        if settings.explain:
            extracted["left_out"] = [each._asdict() for each in result.left_out]
        return Written(
            _json({**row, "highlights": lines, "warnings": result.warnings, **extracted}), []
        )
    name = one_line(record.id)
    notes = [f"Left out ({why}): {text}" for text, why in result.left_out if settings.explain]
    if form == "html":
        text = _section(name if many else "", result._repr_html_(), notes=notes)
    elif form == "markdown":
        text = "".join(f"- {escape_markdown(line.text)}\n" for line in result)
        text += "".join(f"\n{escape_markdown(note)}\n" for note in notes)
        text = f"## {escape_markdown(name)}\n\n{text}\n" if many else text
    else:
        text = "".join(f"• {line.text}\n" for line in result)
        text += "".join(f"{note}\n" for note in notes)
        text = f"{name}\n{text}\n" if many else text
    return Written(text, [f"warning: {name}: {warning}" for warning in result.warnings])


def write_failure(failure: Failure, form: str, many: bool) -> Written:
    name, error = one_line(failure.id), one_line(failure.error)
    text = ""
    if form == "jsonl":
        text = _json({"id": failure.id, "error": failure.error})
    elif many and form == "html":
        text = _section(name, "", error)
    elif many and form == "markdown":
        text = f"## {escape_markdown(name)}\n\nerror: {escape_markdown(error)}\n\n"
    elif many:
        text = f"{name}\nerror: {error}\n\n"
    return Written(
        text, [f"error: {error if error.startswith(name) else f'{name}: {error}'}"], True
    )


def surround(form: str) -> tuple[str, str]:
    """What comes before the first story and after the last."""
    if form != "html":
        return "", ""
    head, _, tail = render("view/page.html").partition("<!-- stories -->")
    return head, tail


def _section(name: str, view: str, error: str = "", notes: Sequence[str] = ()) -> str:
    return render("view/section.html", name=name, view=view, error=error, notes=notes)


def _json(row: dict[str, object]) -> str:
    return json.dumps(row, ensure_ascii=False).translate(_LINE_ENDS) + "\n"
