"""Stanford's parses of the study's sentences, in `parses/`: offsets and labels, but no text."""

import lzma
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import replacing
from paper_repro.core.parse import Parse, Parser
from paper_repro.parsing.cache import CachedParser, cache_key, decode, encode

FOLDER = Path(__file__).parents[2] / "parses"
_CHECKED_ONE_IN, _MOST_CHECKED = 100, 30


class ShippedParser(CachedParser):
    """Looks in the shipped files first. They never enter the user's own cache."""

    def __init__(self, parser: Parser, folder: Path | None = FOLDER) -> None:
        super().__init__(parser)
        found = folder.glob(_name(parser, "*")) if folder else ()
        self._files = sorted(found, key=lambda path: path.stat().st_size)

    def missing(self, sentences: Iterable[str]) -> list[str]:
        return super().missing(s for s in sentences if not self._shipped(s))

    def analyse(self, sentences: Sequence[str]) -> Iterator[tuple[str, Parse]]:
        found = {sentence: self._shipped(sentence) for sentence in sentences}
        yield from ((s, decode(s, stored)) for s, stored in found.items() if stored)
        if rest := [sentence for sentence, stored in found.items() if not stored]:
            yield from super().analyse(rest)

    def check(self, sentences: Iterable[str], seed: int) -> int:
        """Parses some of the shipped ones here, and says how many. A difference is an error."""
        shipped = sorted({sentence for sentence in sentences if self._shipped(sentence)})
        count = min(_MOST_CHECKED, math.ceil(len(shipped) / _CHECKED_ONE_IN))
        drawn = random.Random(seed).sample(shipped, count)
        own = self._parser.analyse(drawn) if drawn else ()
        if differing := [s for s, parse in own if encode(parse) != self._shipped(s)]:
            raise HighlightsError(
                f"{len(differing)} of {len(drawn)} parses made here differ from the shipped ones, "
                f"first that of {differing[0]!r}. REPARSE=1 uses your own parses throughout."
            )
        return len(drawn)

    def _shipped(self, sentence: str) -> str | None:
        key = cache_key(sentence).hex()
        return next((parses[key] for parses in map(_read, self._files) if key in parses), None)


def ship(corpus: str, sentences: Iterable[str], parser: Parser, folder: Path = FOLDER) -> None:
    parses = parser.analyse(list(dict.fromkeys(sentences)))
    rows = sorted(f"{cache_key(sentence).hex()} {encode(parse)}\n" for sentence, parse in parses)
    with replacing(folder / _name(parser, corpus)) as partial:
        partial.write_bytes(lzma.compress("".join(rows).encode()))


def _name(parser: Parser, corpus: str) -> str:
    return f"parses-v1-{parser.name}-{parser.version}-{corpus}.xz"


@cache
def _read(path: Path) -> dict[str, str]:
    try:
        rows = lzma.decompress(path.read_bytes()).decode().splitlines()
    except lzma.LZMAError as error:
        raise HighlightsError(
            f"{path}: damaged ({error}). Restore it, or give REPARSE=1."
        ) from None
    return {key: parse for key, _, parse in (row.partition(" ") for row in rows)}
