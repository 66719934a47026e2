"""Check: the rules that veto a cut because it changes the meaning.

Each yields the words that would have to stay.
"""

import re
from collections.abc import Iterator

from paper_repro.core.parse import ROOT
from paper_repro.ours.guards.clause import SUBJECTS, Syntax
from paper_repro.ours.guards.rule import rule, rules_in
from paper_repro.ours.guards.sources import may_lose_source

_ADJUNCTS = ("prep", "advcl", "tmod", "npadvmod")
_COMPLEMENTS = ("ccomp", "xcomp", "pcomp")
_OLD = re.compile(r"(18|19|20)\d\ds?|ago")


class Shortened:
    """A sentence, and the words that a line keeps of it."""

    def __init__(self, s: Syntax, kept: frozenset[int]) -> None:
        self.s, self.kept = s, kept
        self.lost = [word for word in s.words if word not in kept]
        self.above_kept = {above for word in kept for above in s.ancestors(word)}
        self.branches = [word for word in self.lost if s.head[word] in kept]
        """The top word of each lost phrase that hung on a kept word."""

    def bore_on_the_line(self, word: int) -> bool:
        """Whether a lost word modified what is kept, or stood above it."""
        return word in self.above_kept or self.s.head[word] in self.kept


@rule(
    "meaning",
    never={
        "The mayor never took the money.": "The mayor took the money.",
        "No pupils passed the test.": "Pupils passed the test.",
    },
)
def negation(s: Syntax, cut: Shortened) -> Iterator[int]:
    """A negation stays with what it denies."""
    for word in cut.lost:
        bore = cut.bore_on_the_line(word) or s.head[word] in cut.above_kept
        if s.listed(word, "negations") and bore:
            yield word


@rule(
    "meaning",
    never={
        "The mayor allegedly took the money.": "The mayor took the money.",
        "The former mayor opened a shop.": "The mayor opened a shop.",
        "Prices could rise in May.": "Prices rise in May.",
    },
)
def qualifier(s: Syntax, cut: Shortened) -> Iterator[int]:
    """A hedge, or a word such as "former" or "fake", stays with what it qualifies."""
    for word in cut.lost:
        hedges = s.listed(word, "qualifiers") and s.relation[word] != "prep"
        if (hedges or s.tag[word] == "MD") and cut.bore_on_the_line(word):
            yield word


@rule(
    "meaning",
    never={
        "Schools will close their doors if snow falls.": "Schools will close their doors.",
        "Drivers pay a fine when a camera sees a fault.": "Drivers pay a fine.",
    },
)
def condition(s: Syntax, cut: Shortened) -> Iterator[int]:
    """A condition stays. Outside the past tense, "when" states one too."""
    for word in cut.lost:
        phrase = word if s.relation[word] == "prep" else s.head[word]
        governed = phrase if phrase == ROOT or phrase in cut.kept else s.head[phrase]
        if governed in cut.kept or phrase in cut.above_kept:
            timeless = s.word[word] in ("when", "whenever") and s.relation[phrase] == "advcl"
            if s.listed(word, "conditions") or (
                timeless and s.is_verb(governed) and not s.is_past(governed)
            ):
                yield word


@rule(
    "meaning",
    never={
        "Tom Hale stole a car, police said.": "Tom Hale stole a car.",
        "Tom Hale took bribes, according to prosecutors.": "Tom Hale took bribes.",
        "The paint is pure, the company said.": "The paint is pure.",
    },
)
def source(s: Syntax, cut: Shortened) -> Iterator[int]:
    """Only a public body's plain statement of fact stands without its source."""
    for word in cut.lost:
        speaks = s.listed(word, "reporting") or s.listed(word, "attributing")
        aside = s.relation[word] in ("parataxis", "advcl", "conj") or s.word[word] == "according"
        trailing = aside and s.head[word] in cut.kept and not s.dependents(word, "ccomp", "dobj")
        if speaks and (trailing or word in cut.above_kept):
            said = {i for c in s.dependents(word, "ccomp") for i in s.subtree[c]}
            speaker = [i for i in s.subtree[word] if i not in said and i not in cut.kept]
            if not may_lose_source(s, speaker, sorted(cut.kept)):
                yield word


@rule(
    "meaning",
    never={
        "A bomb hit a station, in a fictional scenario.": "A bomb hit a station.",
        "Voters wish that Ashby had a park.": "Ashby had a park.",
    },
)
def whose_word(s: Syntax, cut: Shortened) -> Iterator[int]:
    """Words that make the rest a wish, a claim, a tale or a falsehood stay."""
    for word in cut.lost:
        inner = (each for each in s.dependents(word, *_COMPLEMENTS) if s.is_verb(each))
        frees = any(each in cut.kept or each in cut.above_kept for each in inner)
        if frees and s.tag[word] != "IN" and not s.listed(word, "reporting"):
            yield word
        elif s.listed(word, "unreal"):
            above = next((i for i in s.ancestors(word) if i in cut.kept), ROOT)
            if above in (ROOT, s.head[word]) or s.is_verb(above) or word in cut.above_kept:
                yield word


@rule(
    "meaning",
    never={
        "Tom Hale, who was charged with fraud, is free.": "Tom Hale was charged with fraud.",
        "The judge heard the case but gave no ruling.": "The judge heard the case.",
        "Hale was arrested before being cleared.": "Hale was arrested.",
    },
)
def outcome(s: Syntax, cut: Shortened) -> Iterator[int]:
    """An aside does not replace the main clause, and half of a contrast is not given alone."""
    for root in s.children[ROOT][:1]:
        if not _states(s, cut, root):
            yield root
    for word in cut.branches:
        if s.relation[word] == "conj" and (joiner := s.conjunction(word)) is not None:
            turns = s.word[joiner] != "and" or s.has(s.children[word], "turning")
            if turns and s.is_verb(s.head[word]):
                yield word
    if s.has(cut.kept, "accusations") or s.has(cut.kept, "charges"):
        yield from (word for word in cut.lost if s.listed(word, "reversals"))


def _states(s: Syntax, cut: Shortened, verb: int) -> bool:
    """Whether the line keeps this verb, what it reports, or a clause or past event joined to it."""
    joined = (each for each in s.conjuncts(verb) if s.is_clause(each) or s.is_past(verb))
    inner = [*s.dependents(verb, "ccomp"), *joined]
    return verb in cut.kept or any(_states(s, cut, each) for each in inner)


@rule(
    "meaning",
    never={
        "The son of the mayor stole a car.": "The mayor stole a car.",
        "Hale left after Finch resigned in disgrace.": "Hale left in disgrace.",
        "Hale bought the house of a mayor.": "Hale bought a mayor.",
    },
)
def who_did_what(s: Syntax, cut: Shortened) -> Iterator[int]:
    """A cut gives no verb another subject or object, and hangs no phrase on another word."""
    for word in cut.lost:
        relation, head = s.relation[word], s.head[word]
        nouns = [i for i in s.dependents(word, "nn", "conj") if not s.tag[i].startswith("NNP")]
        stands_in = not cut.kept.isdisjoint([*s.dependents(word, "appos"), *nouns])
        if relation in SUBJECTS and head in cut.kept:
            shared = s.tag[word] in ("PRP", "WP", "WDT", "EX") and s.relation[head] != "root"
            if not (stands_in or shared):
                yield word
        elif relation in ("dobj", "pobj") and head in cut.kept and not stands_in:
            if not cut.kept.isdisjoint(s.subtree[word]) and s.dependents(word, "prep"):
                yield word
        elif s.is_verb(word):
            loose = not cut.kept.isdisjoint(s.dependents(word, "prep", "dobj"))
            loose = loose and relation in ("advcl", "ccomp", "xcomp")
            if head in cut.kept and (loose or not cut.kept.isdisjoint(s.dependents(word, "advcl"))):
                yield word
        elif not cut.kept.isdisjoint(s.dependents(word, "rcmod", "vmod")):
            named = not cut.kept.isdisjoint(s.dependents(word, "nn", "appos", "conj"))
            if not named:
                yield word


@rule(
    "meaning",
    never={
        "More than 30 people died.": "30 people died.",
        "Ashby builds 40 homes in a year.": "Ashby builds 40 homes.",
        "Floods closed a school in 1998.": "Floods closed a school.",
    },
)
def basis(s: Syntax, cut: Shortened) -> Iterator[int]:
    """A number keeps its bounds, unit and period, and an old event its date."""
    for word in cut.lost:
        counted = not cut.kept.isdisjoint(s.dependents(word, "num")) and s.tag[word] != "NNP"
        bounds = s.head[word] in cut.kept and s.tag[s.head[word]] == "CD" and word < s.head[word]
        if (counted and s.has([word], "units")) or (bounds and not s.listed(word, "times")):
            yield word
    for word in (each for each in cut.branches if s.relation[each] in (*_ADJUNCTS, "advmod")):
        above, opening = s.head[word], s.subtree[word][:4]
        counts = [above, *s.dependents(above, *SUBJECTS, "dobj")]
        numbered = any(not cut.kept.isdisjoint(s.dependents(noun, "num")) for noun in counts)
        period = s.has(opening, "periods") or s.word[word] in ("since", "per")
        old = any(_OLD.fullmatch(s.word[i]) for i in opening) and s.relation[above] == "root"
        if (numbered and period and s.relation[word] != "advcl") or old:
            yield word


@rule(
    "meaning",
    never={
        "Ashby has the tallest tower in Ohio.": "Ashby has the tallest tower.",
        "Ashby banned cars with studded tyres.": "Ashby banned cars.",
        "Foreign drivers pay a toll.": "Drivers pay a toll.",
    },
)
def limited_claim(s: Syntax, cut: Shortened) -> Iterator[int]:
    """Under a negation, a ranking or a ban, or in a general statement, a cut widens the claim."""
    for word in cut.branches:
        above, relation = s.head[word], s.relation[word]
        if relation not in ("prep", "advcl", "rcmod", "vmod", "amod", "nn") or s.is_set_off(word):
            continue
        if s.relation[above] in ("nn", "amod"):  # "Heavy cannabis use"
            above = s.head[above]
        ranked = any(_ranks(s, i) for i in s.children[above] if i in cut.kept and i < above)
        verb = above if s.is_verb(above) else s.head[above]
        denied = s.has(s.children[verb], "negations") or s.listed(verb, "denying")
        bare = s.tag[above] in ("NN", "NNS") and not s.dependents(above, "det", "poss", "num")
        general = bare and s.relation[above] in SUBJECTS and not s.is_past(verb)
        restricts = bare and relation == "rcmod"
        if general or restricts or (relation not in ("amod", "nn") and (ranked or denied)):
            yield word


def _ranks(s: Syntax, word: int) -> bool:
    ordinal = re.fullmatch(r"\d+(st|nd|rd|th)", s.word[word])
    ranks = ordinal or s.tag[word] == "JJS" or s.listed(word, "rankings")
    return bool(ranks) and s.relation[word] in ("amod", "det", "nn")


@rule(
    "meaning",
    never={'Hale said, "We lost, then won, a vote."': 'Hale said, "We lost a vote."'},
)
def whole_quotation(s: Syntax, cut: Shortened) -> Iterator[int]:
    """A line has one unbroken stretch of a quotation."""
    for quotation in s.quotations:
        if held := quotation & cut.kept:
            yield from (word for word in sorted(quotation - held) if min(held) < word < max(held))


RULES = rules_in(globals())
