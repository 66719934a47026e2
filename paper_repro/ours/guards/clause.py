"""A parsed sentence, as the guards read it."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path

from paper_repro.core.enclosures import enclosures
from paper_repro.core.parse import ROOT, Parse, compounds
from paper_repro.core.words import word_list
from paper_repro.parsing.relations import with_copulas_as_heads, with_marks_as_leaves

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
DASHES = ("--", "—", "–")
FINITE = ("VBD", "VBZ", "VBP", "MD")
guard_list = partial(word_list, also=Path(__file__).with_name("guards.toml"))


class Syntax:
    """Tokens are their indices. Subtrees hold words only."""

    def __init__(self, text: str, parse: Parse) -> None:
        self.text, self.given = text, parse
        self.parse = parse = with_copulas_as_heads(with_marks_as_leaves(parse))
        self.word = [token.text.lower() for token in parse.tokens]
        self.tag = [token.tag for token in parse.tokens]
        self.head = [token.head for token in parse.tokens]
        self.relation = [token.relation for token in parse.tokens]
        self.children, self.dependents = parse.children, parse.dependents
        self.words = [index for index, token in enumerate(parse.tokens) if token.is_word]
        self.subtree: list[list[int]] = [[] for _ in parse.tokens]
        for index in self.words:
            for above in (index, *self.ancestors(index)):
                self.subtree[above].append(index)
        self.quotations = [
            {i for i in self.words if each.start < parse.tokens[i].start < each.end}
            for each in enclosures(text)
            if each.is_quotation
        ]
        self.quoted = set[int]().union(*self.quotations)

    @cached_property
    def compound(self) -> list[int]:
        return compounds(self.parse)

    def hyphenated(self, index: int) -> list[int]:
        """The tokens of the whole word: "Pike", "-", "Wills"."""
        return [i for i, head in enumerate(self.compound) if head == self.compound[index]]

    def written(self, indices: Sequence[int]) -> str:
        """From the first to the last, as the article has it."""
        return self.text[self.parse.tokens[indices[0]].start : self.parse.tokens[indices[-1]].end]

    def ancestors(self, index: int) -> list[int]:
        found = []
        while (index := self.head[index]) != ROOT:
            found.append(index)
        return found

    def at(self, index: int) -> str:
        """The token there, or nothing past either end."""
        return self.word[index] if 0 <= index < len(self.word) else ""

    def has(self, indices: Iterable[int], name: str) -> bool:
        return not guard_list(name).isdisjoint(self.word[index] for index in indices)

    def listed(self, index: int, name: str) -> bool:
        return self.word[index] in guard_list(name)

    def clause(self, index: int) -> int:
        """The nearest verb above."""
        return next((above for above in self.ancestors(index) if self.is_verb(above)), ROOT)

    def subject(self, verb: int) -> int | None:
        return next(iter(self.dependents(verb, *SUBJECTS)), None)

    def is_verb(self, index: int) -> bool:
        return self.tag[index].startswith(("VB", "MD"))

    def is_finite(self, verb: int) -> bool:
        parts = (verb, *self.dependents(verb, "aux", "auxpass"))
        return self.is_verb(verb) and any(self.tag[index] in FINITE for index in parts)

    def is_clause(self, verb: int) -> bool:
        return self.is_finite(verb) and self.subject(verb) is not None

    def is_past(self, verb: int) -> bool:
        return any(self.tag[i] == "VBD" for i in (verb, *self.dependents(verb, "aux", "auxpass")))

    def is_set_off(self, head: int) -> bool:
        """Between commas or dashes, or between one and the end of the sentence."""
        first, last = self.subtree[head][0], self.subtree[head][-1]
        marks = (",", "--", "—", "–", "(", ")", ";")
        before = {self.at(first - 1), self.at(first - 2) if self.at(first - 1) in '"”' else ""}
        after = last == self.words[-1] or self.at(last + 1) in (*marks, '"', "”")
        return not before.isdisjoint(marks) and after

    def conjuncts(self, head: int) -> list[int]:
        found = self.dependents(head, "conj")
        for index in found:
            found.extend(self.dependents(index, "conj"))
        return sorted(found)

    def conjunction(self, conjunct: int) -> int | None:
        """The "and" or "but" in front of a conjunct."""
        first = self.subtree[conjunct][0]
        before = max((index for index in self.words if index < first), default=None)
        return before if before is not None and self.relation[before] == "cc" else None
