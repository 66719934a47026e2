"""The prose in HTML: a whole web page, or the marked-up body that a publisher's system stores."""

import re
from typing import Any

from paper_repro.corpus.sentences import ends_between
from paper_repro.corpus.story import LeftOut, Record
from paper_repro.errors import HighlightsError

_MOST_TAGS = 40_000
_PAGE = re.compile(r"(?is)(?:(?><\?xml.*?>|<!--.*?-->)\s*)*+<(?:!doctype html|html|head|body)\b")
_BLOCKS = "p|div|h1|h2|h3|h4|h5|h6|li|ul|ol|dd|dt|blockquote|section|article|tr|br"
_INLINE = "a|em|strong|b|i|u|span|del|ins|s|strike|sup|sub|time|mark|abbr"
_TAG = re.compile(
    rf"(?i)</(?:{_BLOCKS}|{_INLINE})>|<(?:p|br ?/?)>|<a href="
    r"|&(?:amp|nbsp|quot|apos|[lr][sd]quo|[mn]dash|hellip|#\d{2,5}|#x[\da-f]{2,4});"
)
_UNSEEN = "//script|//style|//del|//s|//strike|//figcaption|//*[contains(@style, 'line-through')]"
_NOT_PROSE = {
    "table": "//table",
    "figure": "//figure",
    "aside": "//aside",
    "code": "//pre",
    "heading": "//h1|//h2|//h3|//h4|//h5|//h6",
    "footnote": "//li[starts-with(@id, 'footnote')]",
}
# A headline or standfirst. A longer one is prose that was given a heading's tag.
_HEADINGS = "(//h1|//h2|//h3)[string-length(normalize-space()) < 200]"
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


def without_markup(record: Record) -> Record:
    """Plain text that only mentions a tag stays as it is."""
    text = record.article.lstrip("\ufeff \t\r\n")
    page, found = _PAGE.match(text), _TAG.findall(text, 0, 100_000)
    if record.layout != "plain" or not (page or found):
        return record
    mentioned = (
        len(found) == 1
        and text[0] != "<"
        and re.search(r"\s<\w+ ?/?>\s[a-z]*\s?(tag|element)", text)
    )
    if mentioned:
        return record
    read = (read_html if page else read_fragment)(text, record.id)
    return read._replace(title=record.title or read.title, highlights=record.highlights)


def decode_page(data: bytes) -> str:
    """What the page declares wins."""
    from trafilatura.utils import decode_file
    from w3lib.encoding import html_body_declared_encoding, html_to_unicode

    return (
        html_to_unicode(None, data)[1] if html_body_declared_encoding(data) else decode_file(data)
    )


def read_html(text: str, name: str) -> Record:
    """The article of a page, with a blank line between paragraphs."""
    import trafilatura

    tree = _tree(text, name)
    for element in tree.xpath(_LOOSE_PROSE):
        _gather_paragraphs(element)
    for paragraph in tree.iter("p"):
        _keep_inline_words(paragraph)
    headings = {" ".join(each.text_content().split()) for each in tree.xpath(_HEADINGS)}
    page = trafilatura.bare_extraction(
        tree,
        with_metadata=True,
        include_comments=False,
        include_tables=False,
        favor_precision=True,
        prune_xpath=_CARDS,
        date_extraction_params={"extensive_search": False},
    )
    found, title = getattr(page, "text", None), getattr(page, "title", None)
    if not found:
        raise HighlightsError(f"{name}: no article text was found in this web page.")
    prose = (line for line in found.splitlines() if line.strip() not in {title, *headings})
    return Record(name, "\n\n".join(prose), title, layout="web")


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
    for element in tree.iter(*_BLOCKS.split("|")):
        element.text, element.tail = f"\u2029{element.text or ''}", f"\u2029{element.tail or ''}"
    # With no paragraph tags, as WordPress stores a body, the line breaks are the writer's.
    spaces = r"\s+" if re.search(r"(?i)<(p|div)\b", text) else r"[^\S\n]+"
    paragraphs = (re.sub(spaces, " ", each).strip() for each in tree.text_content().split("\u2029"))
    return Record(name, "\n\n".join(filter(None, paragraphs)), title, (), "web", tuple(left_out))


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
    for element in reversed(list(tree.iter("sup"))):
        element.text = _raised(element)
        element[:] = []
    etree.strip_tags(tree, "sup", "sub", "ins", "mark", "abbr")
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
        return " " * before[-1:].isdigit() + text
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
