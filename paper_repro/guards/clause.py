"""A parsed sentence, as the guards read it."""

from dataclasses import dataclass
from functools import cached_property, partial

from paper_repro.lines.enclosures import enclosures
from paper_repro.syntax.labels import with_copulas_as_heads, with_marks_as_leaves
from paper_repro.syntax.parse import ROOT, Parse
from paper_repro.syntax.phrases import compounds
from paper_repro.words import word_list

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
FINITE = ("VBD", "VBZ", "VBP", "MD")
guard_list = partial(word_list, also="guards.toml")


@dataclass(frozen=True)
class Guards:
    """All on, except to measure what each costs."""

    meaning: bool = True
    alone: bool = True
    grammar: bool = True
    rewrites: bool = True


NO_GUARDS = Guards(meaning=False, alone=False, grammar=False, rewrites=False)


class Syntax:
    """Tokens are their indices. Subtrees hold words only."""

    def __init__(self, text: str, parse: Parse) -> None:
        self.text = text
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
        self.enclosures = enclosures(text)
        inside = [
            (e, {i for i in self.words if e.start < parse.tokens[i].start < e.end})
            for e in self.enclosures
        ]
        self.quotations = [words for e, words in inside if e.is_quotation and words]
        self.brackets = [words for e, words in inside if not e.is_quotation and words]
        self.quoted = set[int]().union(*self.quotations)

    @cached_property
    def compound(self) -> list[int]:
        return compounds(self.parse)

    def ancestors(self, index: int) -> list[int]:
        found = []
        while (index := self.head[index]) != ROOT:
            found.append(index)
        return found

    def at(self, index: int) -> str:
        """The token there, or nothing past either end."""
        return self.word[index] if 0 <= index < len(self.word) else ""

    def has(self, indices: list[int], name: str) -> bool:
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

    def splits_quotation(self, words: set[int]) -> bool:
        return any(quote & words and not quote <= words for quote in self.quotations)
