"""The prose of Markdown files and saved web pages."""

import re

from paper_repro.errors import HighlightsError

_NOT_PROSE = ("fence", "code_block", "html_block", "table_open", "hr")
_FRONT_MATTER = re.compile(r"\A---[ \t]*[\r\n]+(\w+:.*?)[\r\n]---[ \t]*(?=[\r\n])", re.DOTALL)
_TARGET = r"(?:\((?:[^()]|\([^()]{0,200}\)){0,2000}\)|\[[^\[\]]{0,100}\])"
# Each pattern's group is text to keep; the rest of the match is markup.
_INLINE = [
    re.compile(pattern)
    for pattern in (
        rf"!\[[^\[\]]{{0,500}}\]{_TARGET}()",
        r"(?<![^\r\n]) {0,3}\[[^\[\]]{1,100}\]:[^\r\n]*()",
        r"\[\^\w{1,20}\]()",
        rf"\[([^\[\]]{{1,500}})\]{_TARGET}",
        r"(?<![^\r\n])(?: {0,3}>)+()",
        r"`([^`]{1,200})`",
        r"\*\*(?=\S)(.{1,500}?)(?<=\S)\*\*",
        r"(?<![\w*\\])\*(?=[^\s*])([^*]{1,500})(?<=[^\s\\])\*(?!\w)",
        r"(?<![\w\\])__?(?=[^\s_])([^_]{1,500})(?<=\S)__?(?!\w)",
        r"\\([*_$#\[\]<>`])",
    )
]


def blank_markdown(text: str) -> tuple[str | None, str]:
    """The title, and the text with a space for each character of markup, so that offsets hold."""
    from markdown_it import MarkdownIt

    title = None
    if front := _FRONT_MATTER.match(text):
        named = re.search(r"(?im)^title:([^\r\n]*)", front[1])
        title = named[1].strip(" \"'") if named else None
        text = _blank(front[0]) + text[front.end() :]
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
    blocks = MarkdownIt().enable("table").disable("inline").parse(text)
    for number, block in enumerate(blocks):
        if block.map and block.type in (*_NOT_PROSE, "heading_open"):
            if block.type == "heading_open" and number == 0:
                title = title or " ".join(_blank_inline(blocks[1].content).split())
            lines[slice(*block.map)] = map(_blank, lines[slice(*block.map)])
    return title, _blank_inline("".join(lines))


def read_web_page(data: bytes, name: str) -> tuple[str | None, str]:
    """The title and the article, with a blank line between paragraphs."""
    import trafilatura

    page = trafilatura.bare_extraction(
        data, with_metadata=True, include_comments=False, include_tables=False
    )
    text, title = getattr(page, "text", None), getattr(page, "title", None)
    if not text:
        raise HighlightsError(f"{name}: no article text was found in this web page.")
    return title, "\n\n".join(line for line in text.splitlines() if line.strip() != title)


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def _blank_inline(text: str) -> str:
    def keep_group(match: re.Match[str]) -> str:
        before, after = match.start(1) - match.start(), match.end() - match.end(1)
        return " " * before + match[1] + " " * after

    for pattern in _INLINE:
        text = pattern.sub(keep_group, text)
    return text
