"""Rules that bar a rewrite: a clause that cannot be said without the rest of its sentence."""

from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.rewrites import Draft
from paper_repro.ours.guards.rule import rule, rules_in
from paper_repro.ours.guards.sources import is_plain_fact, may_lose_source, names_source

_ASIDES = ("appos", "rcmod", "vmod")


@rule(
    "meaning",
    never={
        "Voters wish that Ashby had a park.": "Ashby had a park.",
        "Nobody cheered when Ashby opened a park.": "Ashby opened a park.",
    },
)
def not_asserted(s: Syntax, draft: Draft) -> bool:
    """Nothing is freed from under a wish, a denial, a negation or a modal."""
    for head in (head for head in draft.heads if s.is_verb(head)):
        for inner in (head, *s.ancestors(head)):
            verb, relation = s.head[inner], s.relation[inner]
            if relation in _ASIDES:
                break
            if relation not in ("ccomp", "advcl") or s.at(s.subtree[inner][-1] + 1) == ";":
                continue
            if relation == "ccomp" and not s.listed(verb, "reporting"):
                return True
            near = [
                i for each in (verb, *s.children[verb]) for i in (each, *s.dependents(each, "det"))
            ]
            doubted = s.has(near, "negations") or any(s.tag[i] == "MD" for i in near)
            if doubted and verb not in draft.heads:
                return True
    return False


@rule(
    "meaning",
    never={"If snow falls, schools will close and buses will stop.": "Buses will stop."},
)
def lost_condition(s: Syntax, draft: Draft) -> bool:
    """A condition may govern every clause of its sentence."""
    aside = any(s.relation[head] in _ASIDES for head in draft.heads)
    return not aside and any(s.word[i] in ("if", "unless", "whether") for i in _lost(s, draft))


@rule(
    "meaning",
    never={
        "Tom Hale stole a car, police said.": "Tom Hale stole a car.",
        "Prices will rise sharply, officials said.": "Prices will rise sharply.",
        "The product contains no asbestos, the company said.": "The product contains no asbestos.",
    },
)
def lost_source(s: Syntax, draft: Draft) -> bool:
    """Only a public body's plain statement of fact is freed from its source."""
    words, lost = draft.words, _lost(s, draft)
    if s.has(lost, "unreal"):
        return True
    if not names_source(s, lost):
        return False
    if any(s.relation[head] in _ASIDES for head in draft.heads):
        return not is_plain_fact(s, words)
    for index in (i for i in lost if names_source(s, [i])):
        reported = {i for c in s.dependents(index, "ccomp", "xcomp") for i in s.subtree[c]}
        governs = not reported or not reported.isdisjoint(words) or index < words[-1]
        speaker = [i for i in s.subtree[index] if i not in reported and i in lost]
        has_its_own = names_source(s, list(draft.heads)) and reported.isdisjoint(words)
        if governs and not has_its_own and not may_lose_source(s, speaker, words):
            return True
    return False


@rule(
    "grammar",
    never={
        "Police confirmed where a dam burst.": "Where a dam burst.",
        'Hale said, "A storm hit Ohio, and schools closed."': 'Hale said "schools closed."',
    },
)
def broken_clause(s: Syntax, draft: Draft) -> bool:
    """A freed clause opens as a statement does, says what was said, and splits no quotation."""
    words = draft.words
    asks = any(s.tag[index].startswith("W") for index in words[:2])
    inverted = s.word[words[0]] == "not" or s.is_verb(words[0]) and s.tag[words[0]] != "VBG"
    complete = all(s.is_complete(head) for head in draft.heads if s.is_verb(head))
    return asks or inverted or not complete or s.splits_quotation(set(words))


def _lost(s: Syntax, draft: Draft) -> list[int]:
    return sorted({*s.words} - {*draft.words})


RULES = rules_in(globals())
