"""Sentence breaks: NLTK's Punkt with our fitted parameters, and a list of abbreviations on top."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from paper_repro.corpus.story import Span
from paper_repro.files import PACKAGE_DATA, read_json, write_json
from paper_repro.words import word_list

if TYPE_CHECKING:
    from nltk.tokenize.punkt import PunktSentenceTokenizer

_STRAIGHT = str.maketrans("“”‘’`", "\"\"'''")
_LAST_WORD = re.compile(r"(?<![\w.'])([A-Za-z.]+)\.$")
_AFTER_ABBREVIATION = re.compile(r"""(?<=\w)\.["')]* +(?=["']?([A-Z][a-z]*)(?![\w.-]))""")


def split_sentences(text: str) -> list[Span]:
    """The spans of the sentences of one paragraph."""
    text = text.translate(_STRAIGHT)
    starts = {start for start, _ in _punkt().span_tokenize(text)}
    starts |= {
        match.end()
        for match in _AFTER_ABBREVIATION.finditer(text)
        if match[1].lower() in word_list("starters") or match[0][1] in "\"'"
    }
    starts = {start for start in starts if start and not _goes_on(text, start)}
    bounds = [0, *sorted(starts), len(text)]
    spans = (trim(text, start, end) for start, end in zip(bounds, bounds[1:], strict=False))
    return [(start, end) for start, end in spans if start < end]


def trim(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())


def _goes_on(text: str, start: int) -> bool:
    before, after = text[max(0, start - 40) : start].rstrip(), text[start : start + 3]
    if re.match(r"[,;:.)]|-+ *[a-z]", after) or not text[start - 1].isspace():
        return True
    if before.endswith(" ."):  # CNN's mark for the end of a line
        return before.endswith(". .") and after[0].islower()
    if after[0].islower() and not after[1:2].isupper():
        return True
    last = _LAST_WORD.search(before)
    if last is None:
        return False
    if last[1] in ("No", "Nos"):
        return after[0].isdigit()
    if re.fullmatch("[A-Z]", last[1]):
        following = re.match(r"\W*(\w*)(\.?)", text[start : start + 20])
        return (
            not following or bool(following[2]) or following[1].lower() not in word_list("starters")
        )
    return last[1].lower() in word_list("titles")


@cache
def _punkt() -> PunktSentenceTokenizer:
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    stored = read_json(PACKAGE_DATA / "splitter.json", "splitter")
    parameters = PunktParameters()
    parameters.abbrev_types = {*stored["abbreviations"], *word_list("abbreviations")}
    parameters.collocations = {tuple(pair) for pair in stored["collocations"]}
    parameters.sent_starters = set(stored["starters"])
    parameters.ortho_context.update(stored["orthography"])
    return PunktSentenceTokenizer(parameters)


def fit_splitter(texts: Iterable[str], path: Path) -> None:
    from nltk.tokenize.punkt import PunktTrainer

    fitted = PunktTrainer("\n\n".join(texts).translate(_STRAIGHT)).get_params()
    # Only sentence starters keep their case statistics: with all words, Punkt breaks after "U.S."
    # in front of "Army" or "Embassy".
    starters = sorted(word for word in fitted.sent_starters if word in word_list("stop"))
    content = {
        "abbreviations": sorted(word for word in fitted.abbrev_types if "." in word),
        "collocations": sorted(fitted.collocations),
        "starters": starters,
        "orthography": {word: fitted.ortho_context[word] for word in starters},
    }
    write_json(path, "splitter", content, indent=None)
