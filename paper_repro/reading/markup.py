"""Markup inside text, blanked with a space for each character so that offsets hold."""

import re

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
        r"(?:~~(?=\S)[^~]{1,500}~~|<(?:del|s)>[^<]{1,500}</(?:del|s)>)()",
        r"</?(?:em|strong|b|i|u|ins|mark|br) ?/?>()",
        rf"\[([^\[\]]{{1,500}})\]{_TARGET}",
        r"(?<![^\r\n])(?: {0,3}>)+()",
        r"`([^`]{1,200})`",
        r"\*\*(?=\S)(.{1,500}?)(?<=\S)\*\*",
        r"(?<![\w*\\])\*(?=[^\s*])([^*]{1,500})(?<=[^\s\\])\*(?!\w)",
        r"(?<![\w\\])__?(?=[^\s_])([^_]{1,500})(?<=\S)__?(?!\w)",
        r"\\([*_$#\[\]<>`])",
    )
]
_MARKS = re.compile(
    r"""(?x) (?<![^\r\n\ufeff]) (?:[ ]{0,3}>){1,20} (?!\d|=)
    | <!-- (?s:.{0,2000}?) -->
    | \[ (?:\d{1,3}(?:[,–-][ ]?\d{1,3}){0,9} | (?<=[.,]\[)[a-z]
        | note[ ]\d{1,3} | citation[ ]needed) \]
    | (?<=[.,;:!?"”]) (?:[⁰¹²³⁴-⁹]{1,3} | [*†‡]{1,3}(?!\S))
    | (?<=[.!?"”]) (?:[ ]?[\u2600-\u27bf\U0001f1e6-\U0001faff][\ufe0f\u200d]{0,2}){1,20}
    """
)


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
                title = title or " ".join(blank_marks(_blank_inline(blocks[1].content)).split())
            lines[slice(*block.map)] = map(_blank, lines[slice(*block.map)])
    return title, _blank_inline("".join(lines))


def blank_marks(text: str) -> str:
    """Without e-mail quoting, comments, footnote marks, and emoji after a sentence."""
    return _MARKS.sub(lambda match: _blank(match[0]), text)


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def _blank_inline(text: str) -> str:
    def keep_group(match: re.Match[str]) -> str:
        before, after = match.start(1) - match.start(), match.end() - match.end(1)
        return " " * before + match[1] + " " * after

    for pattern in _INLINE:
        text = pattern.sub(keep_group, text)
    return text
