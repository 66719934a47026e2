"""Quotations and brackets: which stretch of a sentence each pair of marks encloses."""

import re
from typing import NamedTuple

_CLOSERS = {"(": ")", "[": "]", "{": "}", "“": "”", "‘": "’", "«": "»", '"': '"', "'": "'"}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()}
_KINDS = _OPENERS | dict.fromkeys("“”", '"') | dict.fromkeys("‘’", "'")
_MARK = re.compile(r"""``|''|[`'‘’"“”«»()\[\]{}]""")
_TYPED = {"``": "“", "''": "”", "`": "‘"}


class Enclosure(NamedTuple):
    """From its opening mark to its closing mark. `paired` is false if one is not in the text."""

    start: int
    end: int
    opener: str
    closer: str
    paired: bool = True

    @property
    def is_quotation(self) -> bool:
        return self.opener not in "([{"


def enclosures(text: str) -> list[Enclosure]:
    """Outer ones first."""
    found, pending = [], list[tuple[str, int, str]]()
    for match in _MARK.finditer(text):
        mark = _TYPED.get(match[0], match[0])
        kind = _KINDS.get(mark, mark)
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        starts_word = (not before or before in " ([{-–—\"“‘'`:/") and bool(after.strip())
        waiting = [entry for entry in pending if entry[0] == kind]
        if kind == "'" and (after.isalnum() and (not starts_word or _is_elision(text, match))):
            continue
        if mark in "([{“‘«" or (mark in "\"'" and starts_word and (after.isalnum() or not waiting)):
            pending.append((kind, match.start(), match[0] if mark == match[0] else kind))
        elif waiting:
            pending.remove(waiting[-1])
            _, start, opener = waiting[-1]
            found.append(Enclosure(start, match.end(), opener, _CLOSERS[opener]))
        elif (kind != "'" or before in ".,!?") and not (kind in '"(' and before.isdigit()):
            opener = _OPENERS[mark] if mark == match[0] else kind
            found.append(Enclosure(-1, match.end(), opener, _CLOSERS[opener], paired=False))
    for _, start, opener in pending:
        found.append(Enclosure(start, len(text) + 1, opener, _CLOSERS[opener], paired=False))
    return sorted(found, key=lambda enclosure: (enclosure.start, -enclosure.end))


def _is_elision(text: str, match: re.Match[str]) -> bool:
    return bool(re.match(r"(\d\ds?|em|til|n|s|cause|tis|re|ve|ll)\b", text[match.end() :]))
