"""DUC-2002 in NIST's layout. The files are SGML that no XML or HTML parser reads rightly."""

import re
from collections import defaultdict
from pathlib import Path

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_text
from paper_repro.core.story import Sentence, Story
from paper_repro.reading.sentences import split_sentences

_DOCUMENTS = "docs.with.sentence.breaks"
_EDITORIAL = re.compile(r"^(Eds?\b|With\b|LaserPhoto|Laser\w+|An AP\b|For Release|Precede\b)")


def read_duc(folder: Path) -> list[Story]:
    """Every document under the id `topic/docno`, since some belong to two topics."""
    paths = sorted((folder / _DOCUMENTS).glob("d*/*.S"))
    if not paths:
        raise HighlightsError(f"{folder / _DOCUMENTS}: no DUC documents (d*/*.S) are there.")
    abstracts = _read_abstracts(folder / "summaries")
    stories = []
    for path in paths:
        name = f"{path.parent.name[:4]}/{path.stem}"
        sentences, title = _read_document(path)
        if name not in abstracts:
            raise HighlightsError(f"{path}: no `perdocs` file holds an abstract of {name}.")
        article = "\n".join(sentence.text for sentence in sentences)
        stories.append(Story(name, article, sentences, title, tuple(abstracts.pop(name))))
    if abstracts:
        raise HighlightsError(
            f"{folder / _DOCUMENTS}: {min(abstracts)} has an abstract but no file."
        )
    return stories


def _read_document(path: Path) -> tuple[tuple[Sentence, ...], str | None]:
    sgml = read_text(path)
    if "</DOC>" not in sgml:
        raise HighlightsError(f"{path}: the file is cut short (no </DOC>).")
    sentences, start = [], 0
    for text in _sentences_in(sgml, "LEADPARA|LP") + _sentences_in(sgml, "TEXT"):
        sentences.append(Sentence(text, start))
        start += len(text) + 1
    if not sentences:
        raise HighlightsError(f"{path}: the document has no <s> sentences in its text.")
    heads = [h for h in _sentences_in(sgml, "HEAD|HEADLINE|HL|TI") if not _EDITORIAL.match(h)]
    return tuple(sentences), re.sub(r"^FT +\d+ \w+ \d+ / ", "", " ".join(heads)) or None


def _sentences_in(sgml: str, tags: str) -> list[str]:
    parts = re.findall(rf"<({tags})>(.*?)</\1>", sgml, re.DOTALL)
    found = [s for _, part in parts for s in re.findall(r"<s [^>]*>(.*?)</s>", part, re.DOTALL)]
    return [" ".join(text.split()) for text in found if text.strip()]


def _read_abstracts(folder: Path) -> dict[str, list[tuple[str, ...]]]:
    abstracts = defaultdict(list)
    for path in sorted(folder.glob("d*/perdocs")):
        sgml = read_text(path)
        entries = re.findall(
            r'<SUM\b[^>]*DOCREF="\s*([^"\s]+)\s*"[^>]*>(.*?)</SUM>', sgml, re.DOTALL
        )
        if not entries or len(entries) != sgml.count("<SUM") or not sgml.rstrip().endswith(">"):
            raise HighlightsError(f"{path}: the file is cut short, or an abstract has no DOCREF.")
        for document, wrapped in entries:
            text = " ".join(wrapped.split())
            if not text:
                raise HighlightsError(f"{path}: the abstract of {document} is empty.")
            lines = tuple(text[start:end] for start, end in split_sentences(text))
            abstracts[f"{path.parent.name[:4]}/{document}"].append(lines)
    return abstracts
