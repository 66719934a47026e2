"""The statements that one sentence can give: itself, a freed clause, an apposition, a relative."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from paper_repro.guards.clause import Guards, Syntax
from paper_repro.guards.grammar import is_complete
from paper_repro.guards.meaning import (
    is_asserted,
    is_plain_fact,
    may_lose_source,
    names_source,
)
from paper_repro.guards.names import Cast
from paper_repro.lines.cut import Insert, Item
from paper_repro.syntax.parse import ROOT

_MOST_PARTS = 12


class Draft(NamedTuple):
    """Words in output order. `heads` carry the statement, and no cut may take them."""

    items: list[Item]
    heads: frozenset[int]

    @property
    def words(self) -> list[int]:
        return [item for item in self.items if isinstance(item, int)]


def drafts(s: Syntax, guards: Guards, cast: Cast) -> Iterator[Draft]:
    root = s.children[ROOT][0]
    yield Draft([*s.words], frozenset([root]))
    found = list(_freed(s, root, guards))
    if guards.rewrites:
        for index in s.words:
            found += [*_apposition(s, index, cast), *_relative(s, index)]
    for draft in found:
        lost = sorted({*s.words} - {*draft.words})
        if guards.grammar and _is_broken(s, draft):
            continue
        if not (guards.meaning and _lost_its_source(s, draft, lost)):
            yield draft


def _is_broken(s: Syntax, draft: Draft) -> bool:
    words = draft.words
    opens = [index for index in words[:2] if s.tag[index].startswith("W")]
    inverted = s.word[words[0]] == "not" or s.is_verb(words[0]) and s.tag[words[0]] != "VBG"
    complete = all(is_complete(s, head) for head in draft.heads if s.is_verb(head))
    return bool(opens) or inverted or not complete or s.splits_quotation(set(words))


def _lost_its_source(s: Syntax, draft: Draft, lost: list[int]) -> bool:
    words = draft.words
    if not names_source(s, lost):
        return False
    if any(s.relation[head] in ("appos", "rcmod", "vmod") for head in draft.heads):
        return not is_plain_fact(s, words)
    for index in (i for i in lost if names_source(s, [i])):
        reported = {i for c in s.dependents(index, "ccomp", "xcomp") for i in s.subtree[c]}
        governs = not reported or not reported.isdisjoint(words) or index < words[-1]
        source = [i for i in s.subtree[index] if i not in reported and i in lost]
        own_source = any(names_source(s, [head]) for head in draft.heads) and reported.isdisjoint(
            words
        )
        if governs and not own_source and not may_lose_source(s, source, words):
            return True
    return False


def _freed(s: Syntax, verb: int, guards: Guards) -> Iterator[Draft]:
    """Clauses below this one that can be said without it."""
    for inner in s.dependents(verb, "ccomp"):
        if not s.is_clause(inner):
            continue
        # Each level of "said that" would double them.
        parts = list(islice(_freed(s, inner, guards), _MOST_PARTS))
        if s.at(s.subtree[inner][-1] + 1) == ";":
            yield _clause(s, inner)
            yield Draft([i for i in s.subtree[verb] if i > s.subtree[inner][-1]], frozenset([verb]))
        elif s.listed(verb, "reporting") or not guards.meaning:
            if is_asserted(s, verb) or not guards.meaning:
                yield from (_clause(s, inner), *parts)
            before = [index for index in s.subtree[verb] if index < s.subtree[inner][0]]
            after = [index for index in s.subtree[verb] if index > s.subtree[inner][-1]]
            interrupts = s.subtree[inner][0] <= verb < s.subtree[inner][-1]
            for part in () if interrupts else parts:
                yield Draft([*before, *part.items, *after], part.heads | {verb})
    conditional = any(s.word[index] in ("if", "unless") for index in s.subtree[verb])
    if not guards.rewrites or (guards.meaning and conditional):
        return
    for conjunct in s.conjuncts(verb):
        joiner = s.conjunction(conjunct)
        if joiner is not None and s.word[joiner] in ("and", "but"):
            yield from _conjunct(s, verb, conjunct, guards)
    for inner in s.dependents(verb, "advcl"):
        opener = s.subtree[inner][0]
        past = any(s.tag[i] == "VBD" for i in (inner, *s.dependents(inner, "aux", "auxpass")))
        factual = s.listed(opener, "factual_conjunctions") and past and is_asserted(s, verb)
        if factual and s.is_clause(inner) and s.head[opener] == inner:
            yield Draft([*s.subtree[inner][1:]], frozenset([inner]))


def _clause(s: Syntax, verb: int) -> Draft:
    marks = s.dependents(verb, "mark")
    return Draft([index for index in s.subtree[verb] if index not in marks], frozenset([verb]))


def _conjunct(s: Syntax, verb: int, conjunct: int, guards: Guards) -> Iterator[Draft]:
    if s.is_clause(conjunct):
        yield from (_clause(s, conjunct), *_freed(s, conjunct, guards))
        return
    first = s.head[conjunct] if s.is_clause(s.head[conjunct]) else verb
    subject, helpers = s.subject(first), s.dependents(first, "aux", "auxpass")
    near = [index for index in s.children[first] if index < first]
    if subject is None or subject > first or s.relation[subject] == "expl":
        return
    if not s.is_verb(conjunct) or s.subtree[conjunct] == [conjunct] or s.has(near, "qualifiers"):
        return
    if s.dependents(first, "ccomp", "xcomp") or s.subject(conjunct) is not None:
        return  # The conjunct may belong to the complement.
    if s.is_finite(conjunct) and (not helpers or s.dependents(conjunct, "aux", "auxpass")):
        helpers = []
    elif not helpers or s.tag[conjunct] != s.tag[first] or s.dependents(conjunct, "aux", "dobj"):
        return
    yield Draft(
        [*s.subtree[subject], *helpers, *s.subtree[conjunct]], frozenset([conjunct, subject])
    )


def _anchor(s: Syntax, modifier: int) -> list[int]:
    """The noun phrase that a set-off modifier describes, if there is no doubt which it is."""
    noun = s.head[modifier]
    if noun == ROOT or not s.is_set_off(modifier) or s.relation[noun] in ("conj", "appos"):
        return []
    words = [index for index in s.subtree[noun] if index <= noun]
    between = [index for index in s.words if noun < index < s.subtree[modifier][0]]
    subject = s.relation[noun] in ("nsubj", "nsubjpass")
    named = s.tag[noun] == "NNP" and s.relation[noun] != "pobj"
    clear = all(s.tag[index] == "CD" for index in between) and not s.dependents(noun, "conj")
    return words if clear and (subject or named) and not s.has(words, "negations") else []


def _apposition(s: Syntax, index: int, cast: Cast) -> Iterator[Draft]:
    """ "Ann Lee, a nurse," gives "Ann Lee is a nurse"."""
    words, name = s.subtree[index], s.head[index]
    if s.relation[index] != "appos" or s.tag[index] != "NN" or s.tag[name] != "NNP":
        return
    article = s.word[words[0]]
    described = article in ("a", "an") or (
        article == "the" and s.dependents(index, "prep", "rcmod")
    )
    present = not cast.may_be_dead(s.parse.tokens[name].text) and "then" not in s.word
    if described and present and len(words) > 3 and (anchor := _anchor(s, index)):
        yield Draft([*anchor, Insert("is"), *words], frozenset([index, name]))


def _relative(s: Syntax, index: int) -> Iterator[Draft]:
    """ "Lee, who fled," gives "Lee fled", and "Lee, arrested in May," "Lee was arrested in May"."""
    if s.relation[index] not in ("rcmod", "vmod") or not (anchor := _anchor(s, index)):
        return
    words, noun = s.subtree[index], s.head[index]
    heads = frozenset([index, noun])
    if s.word[words[0]] in ("who", "which") and s.subject(index) == words[0]:
        # After an object, "which" may stand for the whole clause.
        direct = s.tag[words[1]].startswith(("VB", "MD", "RB")) if words[1:] else False
        if direct and s.is_finite(index) and (s.word[words[0]] == "who" or noun < s.head[noun]):
            yield Draft([*anchor, *words[1:]], heads)
    elif s.tag[index] == "VBN" and words[0] == index and len(words) > 2:
        lasting = s.listed(index, "incomplete_verbs") or s.word[index] in ("known", "aged")
        verb = Insert("were" if s.tag[noun].endswith("S") else "was")
        yield from [] if lasting else [Draft([*anchor, verb, *words], heads)]
