"""Sentence breaks: NLTK's Punkt with our fitted parameters, and a list of abbreviations on top."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from paper_repro.core.files import read_json, write_json
from paper_repro.core.story import Span
from paper_repro.core.words import word_list

if TYPE_CHECKING:
    from nltk.tokenize.punkt import PunktSentenceTokenizer

SPLITTER = Path(__file__).with_name("splitter.json")
_STRAIGHT = str.maketrans("“”‘’`", "\"\"'''")
_LAST_WORD = re.compile(r"(?<![\w.'])([A-Za-z.]+)\.$")
_AFTER_ABBREVIATION = re.compile(r"""(?<=\w)\.["')]* +(?=["']?([A-Z][a-z]*)(?![\w.-]))""")
_HIDDEN_BREAK = re.compile(
    # No space after the stop: "its piers.Repairs will".
    r"""(?<![\w.])(?P<word>[^\W_]{2,40})[.!?][”’)]?"""
    r"""(?=[“‘"']?(?:[A-Z][a-z’']|[AI] ))"""
    # A letter that names a thing, and is no one's initial.
    r"|\b(?i:plan|vitamin|hepatitis|type|class|group|grade|section|terminal|block|series|serie"
    r"|exhibit|option|category|phase|part|division|model|war|generation) [A-Z]\. (?=[A-Z][a-z])"
)
# Initials before a name or nickname, and a stop inside capitals: "J.J. Abrams", "ID. BUZZ".
_INSIDE_A_NAME = re.compile(
    r"""(?:\b[A-Z]\.){2,} (?:(?P<next>[A-Z]\w+)|["“][\w ]{1,30}["”] [A-Z])"""
    r"|\b[A-Z]{2}\. [A-Z\d]+\b"
)
_ADDRESS = re.compile(r"(?i)[/@]|^www\.|\.(com|org|net|gov|edu)\b")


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


def split_typed(text: str) -> list[Span]:
    """As `split_sentences`, whatever the spacing, and with the breaks that typed text hides."""
    pieces = list(re.finditer(r"\S+", text))
    places = [at for piece in pieces for at in range(piece.start(), piece.end() + 1)]
    spaced = " ".join(piece[0] for piece in pieces)
    hidden = (_after(match) for match in _HIDDEN_BREAK.finditer(spaced) if _is_break(match))
    names = {
        match.start() + match[0].index(" ")
        for match in _INSIDE_A_NAME.finditer(spaced)
        if (match["next"] or "").lower() not in word_list("starters")
    }
    spans: list[Span] = []
    for start, end in pairwise([0, *hidden, len(spaced)]):
        for a, b in split_sentences(spaced[start:end]):
            first = spans.pop()[0] if spans and spans[-1][1] in names else start + a
            spans.append((first, start + b))
    return [(places[start], places[end - 1] + 1) for start, end in spans]


def _after(match: re.Match[str]) -> int:
    """A straight mark after the stop goes with the sentence before only if it closes something."""
    text, end = match.string, match.end()
    if text[end] == '"':
        return end + text.count('"', 0, end) % 2
    opened = text[end] == "'" and re.search(r"(^| )'\w(?!.*[.,]' )", text[max(0, end - 500) : end])
    return end + bool(opened)


def ends_between(before: str, after: str) -> bool:
    """Whether a sentence would end here if only a space stood between the two."""
    before = before[-80:].rstrip()
    return any(
        start > len(before) >= end
        for (_, end), (start, _) in pairwise(split_typed(f"{before} {after[:80]}"))
    )


def _is_break(match: re.Match[str]) -> bool:
    if not (word := match["word"]):
        return True
    around = match.string[max(0, match.start() - 80) : match.end() + 80]
    place = min(80, match.start())
    whole = around[:place].rpartition(" ")[2] + around[place:].partition(" ")[0]
    abbreviated = word.lower() in word_list("titles") | word_list("abbreviations")
    return not abbreviated and not _ADDRESS.search(whole)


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

    stored = read_json(SPLITTER, "splitter")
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
