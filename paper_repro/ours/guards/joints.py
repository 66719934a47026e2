"""Check: two faults of grammar that the cutter makes too often, and a parse shows plainly."""

from collections.abc import Iterator

from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.meaning import Shortened
from paper_repro.ours.guards.rule import rule, rules_in

_NEEDED = ("dobj", "pobj", "ccomp", "xcomp", "pcomp", "acomp")


@rule("grammar", never={"The council plans to shut a school.": "The council plans."})
def complement(s: Syntax, cut: Shortened) -> Iterator[int]:
    """A verb or a preposition keeps its object, and a word such as "charge" its clause."""
    for word in cut.branches:
        states = any(s.word[i] == "that" for i in s.dependents(word, "mark"))
        # A parser makes any clause beside a comma a complement. After "said" it is one.
        loose = s.is_set_off(word) or word < s.head[word]
        needed = s.relation[word] in _NEEDED and (not loose or s.listed(s.head[word], "reporting"))
        # The parser takes the time that is spent for a mere date.
        timed = s.listed(s.head[word], "spending") and s.subtree[word][0] == s.head[word] + 1
        if (needed or states or timed) and word not in cut.above_kept:
            yield word


@rule(
    "grammar",
    never={
        "Floods hit Ohio, Iowa and Utah.": "Floods hit Ohio, Iowa.",
        "Hale left because Finch won.": "Hale left Finch won.",
    },
)
def joining_word(s: Syntax, cut: Shortened) -> Iterator[int]:
    """Two clauses, or two members of a list, keep the word that joins them."""
    for word in cut.lost:
        head = s.head[word]
        if s.relation[word] == "mark" and s.word[word] != "that":
            if head in cut.kept and s.head[head] in cut.kept:
                yield word
        elif s.relation[word] == "preconj" and s.word[word] != "both":
            if head in cut.kept:
                yield word
        elif s.relation[word] == "cc":
            first = next(i for i in (head, *s.ancestors(head)) if s.relation[i] != "conj")
            members = [first, *s.conjuncts(first)]
            joined = any(s.relation[i] == "cc" and s.head[i] in members for i in cut.kept)
            if len(cut.kept.intersection(members)) > 1 and not joined:
                yield word


RULES = rules_in(globals())
