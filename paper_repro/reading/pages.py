"""The prose in HTML: a whole web page, or the marked-up body that a publisher's system stores."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from paper_repro.core.errors import HighlightsError
from paper_repro.core.story import LeftOut, Record
from paper_repro.reading.notices import is_notice
from paper_repro.reading.repair import repaired
from paper_repro.reading.sentences import ends_between

_MOST_TAGS = 40_000
_PAGE = re.compile(r"(?is)(?:(?><\?xml.*?>|<!--.*?-->)\s*)*+<(?:!doctype html|html|head|body)\b")
_BLOCKS = "p|div|h1|h2|h3|h4|h5|h6|li|ul|ol|dd|dt|blockquote|section|article|tr|br"
_INLINE = "a|em|strong|b|i|u|span|del|ins|s|strike|sup|sub|time|mark|abbr|q"
_TAG = re.compile(
    rf"(?i)</(?:{_BLOCKS}|{_INLINE})>|<(?:p|br ?/?)>|<a href="
    r"|&(?:amp|nbsp|quot|apos|[lr][sd]quo|[mn]dash|hellip|#\d{2,5}|#x[\da-f]{2,4});"
)
_UNSEEN = (
    "//script|//style|//del|//s|//strike|//figcaption|//*[contains(@style, 'line-through')]"
    "|//span[@hidden or contains(translate(@style, ' ', ''), 'display:none')]"
)
_NOT_PROSE = {
    "table": "//table",
    "figure": "//figure",
    "aside": "//aside",
    "code": "//pre",
    "heading": "//h1",
    "footnote": "//li[starts-with(@id, 'footnote')]",
}
# A headline or standfirst. A longer one is prose that was given a heading's tag.
_HEADINGS = "(//h1|//h2|//h3|//h4|//h5|//h6)[string-length(normalize-space()) < 200]"
# A teaser for another story, and a card that pops up over a name.
_CARDS = ["//a[p]", "//p//span[img and count(a) > 1]"]
_HIDDEN = re.compile(r"hid(e|den)|display: ?none|sr-only|screen-?reader")
# Longer than a caption, and with sentences of its own.
_LOOSE_PROSE = (
    "(//div|//section)[text()[string-length(normalize-space()) > 80]]"
    "[string-length(normalize-space()) > 800]"
)
_SPENT = "spent"
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LAYOUT_TABLE = "//table[count(.//td|.//th) = 1 or .//td[string-length(normalize-space()) > 200]]"


def as_plain_text(record: Record) -> Record:
    """The record's article with no HTML, and repaired."""
    text = record.article.lstrip("\ufeff \t\r\n")
    if record.layout == "plain" and has_markup(text):
        read = (read_html if _PAGE.match(text) else read_fragment)(text, record.id)
        record = read._replace(title=record.title or read.title, highlights=record.highlights)
    return repaired(record)


def has_markup(text: str) -> bool:
    """Plain text that only mentions a tag has none."""
    found = _TAG.findall(text, 0, 100_000)
    if len(found) == 1 and text[0] != "<":
        return not re.search(r"\s<\w+ ?/?>\s[a-z]*\s?(tag|element)", text)
    return bool(found or _PAGE.match(text))


def read_html(text: str, name: str) -> Record:
    """The article of a page."""
    import trafilatura

    tree = _tree(text, name)
    declared = max(_declared_bodies(tree), key=len, default="")
    for element in tree.xpath(_LOOSE_PROSE):
        _gather_paragraphs(element)
    for paragraph in tree.iter("p"):
        _keep_inline_words(paragraph)
    _drop_notices(tree)
    _join_parts_of_the_body(tree)
    marks = _marks(tree)
    page = trafilatura.bare_extraction(
        tree,
        with_metadata=True,
        include_comments=False,
        include_tables=False,
        favor_precision=True,
        prune_xpath=_CARDS,
        date_extraction_params={"extensive_search": False},
    )
    found, title = getattr(page, "text", None) or "", getattr(page, "title", None)
    link, date = (getattr(page, key, None) or "" for key in ("url", "date"))
    if len(declared) > 2 * len(found):
        return read_fragment(declared, name)._replace(title=title, link=link, date=date)
    if not found:
        raise HighlightsError(f"{name}: no article text was found in this web page.")
    lines = [line for line in found.splitlines() if line.strip() != title]
    return Record(
        name, _marked_up(lines, marks), title, layout="web", changed=True, link=link, date=date
    )


def read_fragment(text: str, name: str) -> Record:
    """All of it is the article, so nothing has to be found."""
    tree = _tree(text, name)
    title = " ".join(tree.xpath("string(//h1)").split()) or None
    left_out = []
    for reason, path in _NOT_PROSE.items():
        for element in tree.xpath(path):
            if held := " ".join(" ".join(element.itertext()).split()):
                left_out.append(LeftOut(held, reason))
            element.clear(keep_tail=True)
            element.tag = "p"
    marks = _marks(tree)
    for element in tree.iter(*_BLOCKS.split("|")):
        element.text, element.tail = f"\u2029{element.text or ''}", f"\u2029{element.tail or ''}"
    # With no paragraph tags, as WordPress stores a body, the line breaks are the writer's.
    spaces = r"\s+" if re.search(r"(?i)<(p|div)\b", text) else r"[^\S\n]+"
    paragraphs = (re.sub(spaces, " ", each).strip() for each in tree.text_content().split("\u2029"))
    article = _marked_up([each for each in paragraphs if each], marks)
    return Record(name, article, title, (), "web", tuple(left_out), changed=True)


def _marks(tree: Any) -> tuple[set[str], str]:
    """The letters of each heading, and of all block quotations."""
    headings = {_letters(each.text_content()) for each in tree.xpath(_HEADINGS)}
    return headings, "|".join(_letters(each.text_content()) for each in tree.iter("blockquote"))


def _marked_up(paragraphs: list[str], marks: tuple[set[str], str]) -> str:
    """Headings and block quotations stay, marked as in Markdown: they say whose word follows."""
    (headings, quoted), marked = marks, []
    for paragraph in paragraphs:
        if (letters := _letters(paragraph)) in headings:
            paragraph = f"## {' '.join(paragraph.split())}"
        elif letters and letters in quoted:
            paragraph = "> " + paragraph.replace("\n", "\n> ")
        marked.append(paragraph)
    return "\n\n".join(marked)


def _letters(text: str) -> str:
    return re.sub(r"\W", "", unicodedata.normalize("NFC", text))


def _declared_bodies(tree: Any) -> Iterator[str]:
    """Each `articleBody` of the page's JSON-LD. A page that scripts build has no other."""
    found: list[dict[str, Any]] = []
    for script in tree.xpath("//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            json.loads(script.text or "", strict=False, object_hook=found.append)
    return (each["articleBody"] for each in found if isinstance(each.get("articleBody"), str))


def _drop_notices(tree: Any) -> None:
    """The extractor could take a long one for the article. A box of them goes whole."""
    notices = {each for each in tree.iter("p") if is_notice(each.text_content()[:1000])}
    for box in {each.getparent() for each in notices}:
        paragraphs = list(box.iter("p"))
        whole = 3 * len(notices.intersection(paragraphs)) > 2 * len(paragraphs)
        if whole and box.tag not in ("body", "article", "main") and box.find(".//h1") is None:
            box.clear(keep_tail=True)


def _join_parts_of_the_body(tree: Any) -> None:
    """An advertisement may part the body into boxes of one class. The extractor would take one."""

    def prose(box: Any) -> int:
        return sum(len(paragraph.text_content()) for paragraph in box.findall("p"))

    def kind(box: Any) -> tuple[Any, ...]:
        return box.tag, box.get("class"), next(box.iterancestors("article"), None)

    boxes = tree.xpath("(//div|//section)[@class and p]")
    if boxes:
        largest = kind(max(boxes, key=prose))
        first, *others = (box for box in boxes if kind(box) == largest)
        for box in others:
            if box not in first.iter():
                first.extend(list(box))


def _tree(text: str, name: str) -> Any:
    """Parsed, with the inline markup that would change a sentence worked into its text."""
    from lxml import etree, html

    if (tags := len(re.findall("<[a-zA-Z]", text))) > _MOST_TAGS:
        raise HighlightsError(f"{name}: {tags:,} HTML tags, over the limit of {_MOST_TAGS:,}.")
    try:
        parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
        tree = html.document_fromstring(text.encode(errors="replace"), parser)
    except etree.ParserError:
        raise HighlightsError(f"{name}: no article text was found in this web page.") from None
    for element in tree.xpath(_UNSEEN):
        if element.get("type") != "application/ld+json" and element.getparent() is not None:
            element.drop_tree()
    for element in tree.iter("q"):
        element.text, element.tail = f"“{element.text or ''}", f"”{element.tail or ''}"
    for element in reversed(list(tree.iter("sup"))):
        element.text = _raised(element)
        element[:] = []
    etree.strip_tags(tree, "sup", "sub", "ins", "mark", "abbr", "q")
    for element in tree.xpath(
        "//p//time|//li//time|//td//time|//div[normalize-space(text())]/time"
    ):
        element.tag = _SPENT
    for table in tree.xpath(_LAYOUT_TABLE):
        for element in table.xpath(".|./*|./*/tr|./tr/td|./*/tr/td"):
            element.tag = "div"
    for element in [each for each in tree.iter("br") if _is_inside_a_sentence(each)]:
        element.tail = f" {(element.tail or '').lstrip()}"
        element.tag = _SPENT
    etree.strip_tags(
        tree, _SPENT
    )  # At once, since dropping one takes time in its siblings' number.
    return tree


def _keep_inline_words(paragraph: Any) -> None:
    """The extractor would drop them from their sentence for a class such as "author"."""
    for element in paragraph.iter("span", "button", "a", "em", "strong", "cite"):
        shown = not _HIDDEN.search(str(element.attrib)) and element.find(".//img") is None
        if shown and (element.tail or "").strip():
            element.attrib.clear()
            element.tag = "a" if element.tag == "a" else "span"


def _gather_paragraphs(element: Any) -> None:
    """The extractor passes over prose that stands in no paragraph."""
    children, paragraph = list(element), element.makeelement("p")
    paragraph.text, element.text = element.text, None
    element[:] = [paragraph]
    for child in children:
        if child.tag in (*_BLOCKS.split("|"), "table", "figure"):
            paragraph = element.makeelement("p")
            paragraph.text, child.tail = child.tail, None
            element.extend([child, paragraph])
        else:
            paragraph.append(child)


def _before(element: Any) -> str:
    previous = element.getprevious()
    if previous is None:
        return element.getparent().text or ""
    return previous.text_content()[-40:] + (previous.tail or "")


def _raised(element: Any) -> str:
    """An exponent stays raised, "th" comes down, and a footnote mark goes."""
    text, before = element.text_content().strip(), _before(element)
    if text.isdigit() and (element.tail or "").startswith(("/", "⁄")):  # A fraction.
        return f" {text}" if before[-1:].isdigit() else text
    if re.fullmatch(r"[-+−]?\d+", text) and not element.xpath(".//a|parent::a"):
        powered = re.search(r"(\d|\b(?:[kcm]?m|ft|in|mi))$", before)
        return text.translate(_RAISED) if powered and not re.search(r"\b\d{4}$", before) else ""
    return text if re.fullmatch(r"[A-Za-z]{2,}|[®™]", text) else ""


def _is_inside_a_sentence(element: Any) -> bool:
    """Two breaks part paragraphs, and so does one after a sentence or after a line in bold."""
    before, previous, following = _before(element), element.getprevious(), element.getnext()
    bare = previous is not None and not (previous.tail or "").strip()
    if bare and previous.tag in ("br", "b", "strong") and not _before(previous).strip():
        return False
    doubled = not (element.tail or "").strip() and (following is None or following.tag == "br")
    after = (element.tail or "") + (following.text_content()[:80] if following is not None else "")
    return bool(before.strip()) and not doubled and not ends_between(before, after)
