"""How a story's result is written."""

import json
from typing import NamedTuple

from paper_repro.core.templates import escape_markdown, render
from paper_repro.core.words import one_line
from paper_repro.reading.fields import Failure
from paper_repro.tool.result import Highlights

FORMATS = {"text": ".txt", "markdown": ".md", "html": ".html", "jsonl": ".jsonl"}
# Some readers of JSON Lines would end a line at these.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


class Written(NamedTuple):
    """`messages` are for standard error."""

    text: str
    messages: list[str]
    failed: bool = False


def warnings_of(story: str, result: Highlights) -> list[str]:
    return [f"warning: {one_line(story)}: {each} [{each.code}]" for each in result.warnings]


def write_result(story: str, result: Highlights, explain: bool, form: str, many: bool) -> Written:
    if form == "jsonl":
        return Written(to_json(result.to_dict()), [])
    name, messages = one_line(story), warnings_of(story, result)
    if form == "html":
        return Written(_section(name if many else "", result._repr_html_()), messages)
    marked = form == "markdown"
    plain, bullet, inner = (escape_markdown, "-", "  -") if marked else (str, "•", "   ")
    text = ""
    for number, line in enumerate(result, 1):
        notes = line.explanation.notes() if line.explanation else []
        notes += [f"Or: {other.text}" for other in line.alternatives]
        text += f"{bullet} {plain(line.text)}\n" + "".join(f"{inner} {plain(n)}\n" for n in notes)
        if line.rewritten and not explain:  # Not in the text, which may be published as it is.
            messages.append(f"note: {name}: highlight {number} was rewritten. --explain says how.")
    for piece, why in result.left_out if explain else ():
        note = plain(f"Left out ({why}): {piece}")
        text += f"\n{note}\n" if marked else f"{note}\n"
    heading = f"## {plain(name)}\n" if marked else name
    return Written(f"{heading}\n{text}\n" if many else text, messages)


def write_failure(failure: Failure, form: str, many: bool) -> Written:
    name, error = one_line(failure.id), one_line(failure.error)
    text = ""
    if form == "jsonl":
        text = to_json({"id": failure.id, "error": failure.error, "error_code": failure.code})
    elif many and form == "html":
        text = _section(name, "", error)
    elif many and form == "markdown":
        text = f"## {escape_markdown(name)}\n\nerror: {escape_markdown(error)}\n\n"
    elif many:
        text = f"{name}\nerror: {error}\n\n"
    said = error if error.startswith(name) else f"{name}: {error}"
    return Written(text, [f"error: {said} [{failure.code}]"], True)


def surround(form: str) -> tuple[str, str]:
    """What comes before the first story and after the last."""
    if form != "html":
        return "", ""
    head, _, tail = render("tool/page.html").partition("<!-- stories -->")
    return head, tail


def _section(name: str, view: str, error: str = "") -> str:
    return render("tool/section.html", name=name, view=view, error=error)


def to_json(row: dict[str, object]) -> str:
    return json.dumps(row, ensure_ascii=False).translate(_LINE_ENDS) + "\n"
