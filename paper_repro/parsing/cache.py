"""Finished parses, kept by parser, version and sentence in the user's cache folder."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from paper_repro.core.errors import SetupError
from paper_repro.core.parse import Constituent, Parse, Parser, Token

_FORMAT = 1


def cache_folder() -> Path:
    chosen = os.environ.get("STORY_HIGHLIGHTS_CACHE")
    return Path(chosen) if chosen else user_cache_path("story-highlights")


class CachedParser:
    """Wraps a parser. Each parse is committed as it arrives, so an interrupted run resumes."""

    def __init__(self, parser: Parser) -> None:
        self.name, self.version, self.relabel = parser.name, parser.version, parser.relabel
        self._parser = parser
        self._path = cache_folder() / f"parses-v{_FORMAT}-{parser.name}-{parser.version}.sqlite"

    def missing(self, sentences: Iterable[str]) -> list[str]:
        with self._open() as database:
            return [s for s in dict.fromkeys(sentences) if _find(database, s) is None]

    def analyse(self, sentences: Sequence[str]) -> Iterator[tuple[str, Parse]]:
        with self._open() as database:
            missing = []
            for sentence in dict.fromkeys(sentences):
                if (stored := _find(database, sentence)) is None:
                    missing.append(sentence)
                else:
                    yield sentence, decode(sentence, stored)
            for sentence, parse in self._parser.analyse(missing) if missing else ():
                row = cache_key(sentence), encode(parse)
                database.execute("INSERT OR IGNORE INTO parses VALUES (?, ?)", row)
                yield sentence, parse

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(
                f"{self._path.parent}: the cache folder cannot be made ({error.strerror}). "
                "Set STORY_HIGHLIGHTS_CACHE to another."
            ) from None
        try:
            with closing(sqlite3.connect(self._path, timeout=60, isolation_level=None)) as database:
                database.execute("PRAGMA journal_mode=WAL")
                database.execute("PRAGMA synchronous=NORMAL")
                database.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse)")
                yield database
        except sqlite3.Error as error:
            raise SetupError(
                f"{self._path}: the parse cache cannot be used ({error}). "
                "Move it away, or set STORY_HIGHLIGHTS_CACHE to another folder."
            ) from error


def cache_key(sentence: str) -> bytes:
    return hashlib.sha256(sentence.encode()).digest()


def _find(database: sqlite3.Connection, sentence: str) -> str | None:
    row = database.execute(
        "SELECT parse FROM parses WHERE key = ?", (cache_key(sentence),)
    ).fetchone()
    return row[0] if row else None


def encode(parse: Parse) -> str:
    """Offsets and labels only: the cache holds none of the text."""
    record = [[token[1:] for token in parse.tokens], parse.tree, parse.failed]
    return json.dumps(record, separators=(",", ":"))


def decode(sentence: str, stored: str) -> Parse:
    rows, tree, failed = json.loads(stored)
    tokens = tuple(Token(sentence[row[0] : row[1]], *row) for row in rows)
    return Parse(tokens, tree and read_constituent(tree), failed)


def read_constituent(node: list[Any]) -> Constituent:
    return Constituent(
        node[0], tuple(c if isinstance(c, int) else read_constituent(c) for c in node[1])
    )
