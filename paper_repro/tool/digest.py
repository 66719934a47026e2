"""One story's entry in a digest: its title, link, date and highlights."""

import re
from urllib.parse import quote

from paper_repro.core.story import Record
from paper_repro.core.templates import escape_markdown, render
from paper_repro.core.words import one_line
from paper_repro.tool.result import Highlights

DIGEST_FORMATS = ("markdown", "html")


def digest_entry(record: Record, result: Highlights, form: str) -> str:
    title, date = (" ".join(one_line(x).split()) for x in (result.title or record.id, record.date))
    # Any other kind of link could run a script, or open a file of the reader's.
    on_the_web = re.match(r"(?i)https?://", record.link)
    link = quote(record.link, safe=":/?#@!$&*+,;=%") if on_the_web else ""
    if form == "html":
        return render("tool/entry.html", title=title, link=link, date=date, result=result)
    heading = f"[{escape_markdown(title)}]({link})" if link else escape_markdown(title)
    bullets = "\n".join(f"- {escape_markdown(line.text)}" for line in result)
    parts = (f"## {heading}", escape_markdown(date), bullets or "*No highlights.*")
    return "".join(f"{part}\n\n" for part in parts if part)
