"""Word lists, stems and counts."""

import re
import tomllib
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from paper_repro.core.files import read_text

_WORDS = Path(__file__).with_name("words.toml")
_WORD = re.compile(r"[^\W_]+")
_TOKEN = re.compile(
    r"(?:[A-Za-z]\.){2,}|\d+(?:[.,:/]\d+)+|\w+(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b"
    r"|\w+(?:-\w+)*|--+|\.\.\.|``|''|\S"
)
# Everything that could end a line or a token inside a parser without being visible.
_INVISIBLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")


@cache
def word_list(name: str, also: Path = _WORDS) -> frozenset[str]:
    """From words.toml, or from the file that is `also` given."""
    entries = (_lists(_WORDS) | _lists(also))[name]
    return frozenset(entry.replace("_", " ") for entry in entries.split())


@cache
def _lists(file: Path) -> dict[str, str]:
    return tomllib.loads(read_text(file))


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer().stem


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The stem that ROUGE gives a lower-case word."""
    return _porter()(word) if 3 < len(word) < 40 else word


def words(text: str) -> list[str]:
    """Lower-case runs of letters and digits."""
    return _WORD.findall(text.lower())


def content_stems(text: str) -> list[str]:
    stop = word_list("stop")
    return [stem(word) for word in words(text) if word not in stop]


def stems_of(text: str) -> list[str]:
    return [stem(word.lower()) for word in _WORD.findall(text)]


def count_words(text: str) -> int:
    """As a person counts: what stands between spaces, lone marks aside."""
    return sum(1 for piece in text.split() if _WORD.search(piece))


def count_tokens(text: str) -> int:
    """Words and marks, much as the Penn Treebank counts them, with no parser."""
    return len(_TOKEN.findall(text))


def one_line(sentence: str) -> str:
    """The sentence with a plain space for each invisible character, so that offsets hold."""
    return _INVISIBLE.sub(" ", sentence)


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
