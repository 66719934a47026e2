"""Word files, as Word shows them."""

import io
import zipfile
from typing import Any

from paper_repro.core.errors import HighlightsError
from paper_repro.core.story import LeftOut, Record
from paper_repro.reading.pages import read_fragment

_LARGEST_TEXT = 10_000_000
_DOCUMENT, _STYLES = "word/document.xml", "word/styles.xml"
_NAMES = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
_UNSEEN = "w:rPr/*[self::w:vanish or self::w:dstrike][not(@w:val='0' or @w:val='false')]"
_STYLE_MAP = """
p[style-name='Title'] => h1:fresh
p[style-name='caption'] => figure:fresh
p[style-name='Quote'] => blockquote:fresh
p[style-name='Intense Quote'] => blockquote:fresh
"""


def read_word(data: bytes, name: str) -> Record:
    import mammoth

    try:
        parts = _unpack(data, name)
        boxes = _as_shown(parts) if _DOCUMENT in parts else []
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for part, content in parts.items():
                archive.writestr(part, content)
        page = mammoth.convert_to_html(packed, style_map=_STYLE_MAP, convert_image=lambda _: [])
    except HighlightsError:
        raise
    except Exception as error:  # The library has no error of its own for a damaged file.
        raise HighlightsError(f"{name}: not a readable Word file ({error}).") from None
    record = read_fragment(page.value or "<p></p>", name)
    return record._replace(left_out=(*record.left_out, *boxes))


def _unpack(data: bytes, name: str) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > _LARGEST_TEXT:
            raise HighlightsError(f"{name}: over {_LARGEST_TEXT:,} bytes of text, unpacked.")
        return {part.filename: archive.read(part) for part in parts}


def _as_shown(parts: dict[str, bytes]) -> list[LeftOut]:
    """Mends what the converter would misread, and gives the text boxes that it took out."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False)
    document = etree.fromstring(parts[_DOCUMENT], parser)
    styles = etree.fromstring(parts.get(_STYLES, b"<none/>"), parser)
    hidden = set(_find(styles, f"w:style[{_UNSEEN}]/@w:styleId"))
    for run in _find(document, "//w:r"):
        styled = _find(run, "w:rPr/w:rStyle/@w:val|../w:pPr/w:pStyle/@w:val")
        if _find(run, _UNSEEN) or hidden.intersection(styled):
            run.getparent().remove(run)
    for initial in _find(document, "//w:p[w:pPr/w:framePr[@w:dropCap != 'none']]"):
        for paragraph in _find(initial, "following-sibling::w:p[1]"):
            place = len(_find(paragraph, "w:pPr"))
            paragraph[place:place] = _find(initial, "w:r")
    boxes = _take_text_boxes(document)
    parts[_DOCUMENT] = etree.tostring(document)
    return boxes


def _take_text_boxes(document: Any) -> list[LeftOut]:
    """A box is a sidebar or a pulled quotation, unless the story itself is laid out in boxes."""
    boxes = _find(document, "//w:txbxContent")
    # Word stores each box twice, once for older readers.
    texts = dict.fromkeys(
        " ".join("".join(_find(p, ".//w:t/text()")) for p in _find(box, "w:p")) for box in boxes
    )
    body = "".join(_find(document, "//w:t[not(ancestor::w:txbxContent)]/text()"))
    if len(body) < sum(map(len, texts)) / 3:
        return []
    for box in boxes:
        box.clear()
    return [LeftOut(text, "text box") for text in texts if text.strip()]


def _find(element: Any, path: str) -> list[Any]:
    return element.xpath(path, namespaces=_NAMES)
