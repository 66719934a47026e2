"""Rules that make further statements of a sentence: a freed clause, an apposition, a relative."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from paper_repro.core.cut import Insert, Item
from paper_repro.core.parse import ROOT
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.rule import Guards, rule

_MOST_DRAFTS = 12


class Draft(NamedTuple):
    """Words in output order. `heads` carry the statement, and no cut may take them."""

    items: list[Item]
    heads: frozenset[int]
    rule: str = ""

    @property
    def words(self) -> list[int]:
        return [item for item in self.items if isinstance(item, int)]


def drafts(s: Syntax, guards: Guards, mentions: Mentions) -> Iterator[Draft]:
    """The whole sentence first."""
    root = s.children[ROOT][0]
    yield Draft([*s.words], frozenset([root]))
    yield from (draft for draft in _below(s, root, guards) if draft.words)
    for each in guards.on(OF_NOUNS):
        for index in s.words:
            yield from (draft._replace(rule=each.name) for draft in each.check(s, index, mentions))


def _below(s: Syntax, verb: int, guards: Guards) -> list[Draft]:
    """The drafts of a clause and of the clauses in it, with their source and without."""
    found = [d._replace(rule=r.name) for r in guards.on(OF_CLAUSES) for d in r.check(s, verb)]
    for inner in filter(s.is_clause, s.dependents(verb, "ccomp", "conj")):
        # Each level of "said that" would double them.
        parts = list(islice(_below(s, inner, guards), _MOST_DRAFTS))
        found += parts
        first, last = s.subtree[inner][0], s.subtree[inner][-1]
        if s.relation[inner] == "ccomp" and not first <= verb < last and s.at(last + 1) != ";":
            before, after = ([i for i in s.subtree[verb] if i < first], s.subtree[verb])
            after = [index for index in after if index > last]
            found += [Draft([*before, *p.items, *after], p.heads | {verb}, p.rule) for p in parts]
    return found


def _clause(s: Syntax, verb: int) -> Draft:
    marks = s.dependents(verb, "mark")
    return Draft([index for index in s.subtree[verb] if index not in marks], frozenset([verb]))


@rule("rewrites", gives={"Four people were injured, officials said.": "Four people were injured."})
def reported_clause(s: Syntax, verb: int) -> Iterator[Draft]:
    """What was reported, without who said it."""
    for inner in filter(s.is_clause, s.dependents(verb, "ccomp")):
        if s.at(s.subtree[inner][-1] + 1) != ";":
            yield _clause(s, inner)


@rule("rewrites", gives={"A storm hit Ohio; schools closed early.": "Schools closed early."})
def semicolon(s: Syntax, verb: int) -> Iterator[Draft]:
    """Each side of a semicolon."""
    for inner in filter(s.is_clause, s.dependents(verb, "ccomp")):
        if s.at((last := s.subtree[inner][-1]) + 1) == ";":
            yield _clause(s, inner)
            yield Draft([i for i in s.subtree[verb] if i > last], frozenset([verb]))


@rule("rewrites", gives={"A storm hit Ohio, and schools closed early.": "Schools closed early."})
def second_clause(s: Syntax, verb: int) -> Iterator[Draft]:
    """The clause after "and" or "but"."""
    yield from (_clause(s, each) for each in _joined(s, verb) if s.is_clause(each))


@rule("rewrites", gives={"A storm hit Ohio and destroyed 40 homes.": "A storm destroyed 40 homes."})
def second_verb(s: Syntax, verb: int) -> Iterator[Draft]:
    """The verb after "and" or "but", with the subject that it shares."""
    for conjunct in _joined(s, verb):
        first = s.head[conjunct] if s.is_clause(s.head[conjunct]) else verb
        subject, helpers = s.subject(first), s.dependents(first, "aux", "auxpass")
        near = [index for index in s.children[first] if index < first]
        if subject is None or subject > first or s.relation[subject] == "expl":
            continue
        if (
            not s.is_verb(conjunct)
            or s.subtree[conjunct] == [conjunct]
            or s.has(near, "qualifiers")
        ):
            continue
        if s.dependents(first, "ccomp", "xcomp") or s.subject(conjunct) is not None:
            continue  # The conjunct may belong to the complement.
        if s.is_finite(conjunct) and (not helpers or s.dependents(conjunct, "aux", "auxpass")):
            helpers = []
        elif (
            not helpers or s.tag[conjunct] != s.tag[first] or s.dependents(conjunct, "aux", "dobj")
        ):
            continue
        words = [*s.subtree[subject], *helpers, *s.subtree[conjunct]]
        yield Draft([*words], frozenset([conjunct, subject]))


@rule("rewrites", gives={"Schools closed after a storm hit Ohio.": "A storm hit Ohio."})
def fact_in_passing(s: Syntax, verb: int) -> Iterator[Draft]:
    """A past event that is told after "after", "when" or "because"."""
    for inner in filter(s.is_clause, s.dependents(verb, "advcl") * (s.relation[verb] == "root")):
        opener = s.subtree[inner][0]
        if (
            s.listed(opener, "factual_conjunctions")
            and s.is_past(inner)
            and s.head[opener] == inner
        ):
            yield Draft([*s.subtree[inner][1:]], frozenset([inner]))


@rule(
    "rewrites",
    gives={"Nora Whitlock, a teacher from Ohio, won.": "Nora Whitlock is a teacher from Ohio."},
)
def apposition(s: Syntax, index: int, mentions: Mentions) -> Iterator[Draft]:
    """A living person's description, with "is"."""
    words, name = s.subtree[index], s.head[index]
    if s.relation[index] != "appos" or s.tag[index] != "NN" or s.tag[name] != "NNP":
        return
    explained = s.word[words[0]] == "the" and s.dependents(index, "prep", "rcmod")
    described = (s.word[words[0]] in ("a", "an") or explained) and len(words) > 3
    present = not mentions.may_be_dead(s.parse.tokens[name].text) and "then" not in s.word
    if described and present and (anchor := _anchor(s, index)):
        yield Draft([*anchor, Insert("is"), *words], frozenset([index, name]))


@rule(
    "rewrites",
    gives={
        "Nora Whitlock, who teaches music in Ohio, won.": "Nora Whitlock teaches music in Ohio.",
        "A bridge, built by soldiers, collapsed.": "A bridge was built by soldiers.",
    },
)
def relative_clause(s: Syntax, index: int, mentions: Mentions) -> Iterator[Draft]:
    """A clause between commas, with the noun that it describes."""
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


def _joined(s: Syntax, verb: int) -> list[int]:
    joiners = ((each, s.conjunction(each)) for each in s.conjuncts(verb))
    own = (
        (each, i) for each, i in joiners if s.head[each] == verb or not s.is_clause(s.head[each])
    )
    return [each for each, i in own if i is not None and s.word[i] in ("and", "but")]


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


OF_CLAUSES = (reported_clause, semicolon, second_clause, second_verb, fact_in_passing)
OF_NOUNS = (apposition, relative_clause)
