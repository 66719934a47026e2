"""The meaning guard: no cut changes who did what, or how sure it is."""

from paper_repro.decoding.coverage.clause import Syntax
from paper_repro.syntax.parse import ROOT

_RANKED_TAGS = ("JJS", "RBS", "JJR", "RBR")


def keeps_meaning(s: Syntax, head: int) -> bool:
    """May this subtree go, while the word that it hangs from stays?"""
    relation, above, words = s.relation[head], s.head[head], s.subtree[head]
    if _gives_source(s, head):
        rest = [index for index in s.subtree[above] if index not in words]
        return may_lose_source(s, words, rest)
    if relation in ("appos", "rcmod", "vmod"):
        return s.is_set_off(head) and not (relation == "appos" and s.has(words, "negations"))
    if relation == "conj":
        return _conjunct_is_optional(s, head)
    if relation == "advcl":
        return _clause_is_optional(s, head)
    if relation == "advmod":
        return len(words) == 1 and s.listed(head, "light_adverbs") and not _is_limited(s, above)
    if relation == "amod":
        aged = "".join(s.word[index] for index in words).endswith("old") and len(words) > 2
        light = s.listed(head, "light_adjectives") and s.parse.tokens[head].text.islower()
        return (aged or (light and len(words) == 1)) and not _is_limited(s, above)
    if relation in ("prep", "tmod", "npadvmod"):
        return _adjunct_is_optional(s, head)
    return relation in ("mark", "nn")


def may_lose_source(s: Syntax, source: list[int], statement: list[int]) -> bool:
    """Only an official's plain statement of fact stands without its source."""
    doubted = any(s.listed(i, "attributing") and s.word[i] != "according" for i in source)
    official = s.has(source, "official_sources") and not s.has(source, "partisan_sources")
    neutral = not doubted and not s.has(source, "negations")
    return official and neutral and is_plain_fact(s, statement)


def is_plain_fact(s: Syntax, words: list[int]) -> bool:
    """No accusation, opinion or forecast."""
    for index in words:
        if s.listed(index, "accusations") and not _has_no_culprit(s, index):
            return False
        if s.tag[index] == "MD" or s.listed(index, "opinions") or index in s.quoted:
            return False
    return True


def names_source(s: Syntax, words: list[int]) -> bool:
    return s.has(words, "attributing") or any(
        s.listed(index, "reporting") and s.is_verb(index) for index in words
    )


def is_asserted(s: Syntax, verb: int) -> bool:
    """Neither negated, nor under a modal, a condition or a doubt."""
    near = [verb, *s.children[verb]]
    subject = s.subject(verb)
    return not (
        s.has(near + (s.children[subject] if subject is not None else []), "negations")
        or any(s.tag[index] == "MD" for index in near)
        or any(s.word[index] in ("if", "unless", "whether") for index in s.subtree[verb])
    )


def _gives_source(s: Syntax, head: int) -> bool:
    if s.relation[head] == "advcl" and s.dependents(head, "ccomp", "xcomp"):
        return False
    return s.word[head] in ("according", "citing") or (
        s.relation[head] in ("parataxis", "advcl")
        and (s.listed(head, "reporting") or s.listed(head, "attributing"))
    )


def _has_no_culprit(s: Syntax, verb: int) -> bool:
    passive = s.tag[verb] == "VBN" and not s.dependents(verb, "nsubj", "dobj")
    return passive and all(s.word[index] != "by" for index in s.children[verb])


def _is_limited(s: Syntax, head: int) -> bool:
    """Under a negation or a ranking, a cut would widen the claim."""
    for index in (head, *s.ancestors(head)):
        near = [index, *s.children[index]]
        near += [i for child in s.children[index] for i in s.children[child] if _is_core(s, child)]
        if s.has(near, "negations") or s.has([i for i in near if not _is_time(s, i)], "rankings"):
            return True
        if any(s.tag[i] in _RANKED_TAGS and s.relation[i] != "advmod" for i in near):
            return True
        if s.is_clause(index):
            return False
    return False


def _is_core(s: Syntax, index: int) -> bool:
    return s.relation[index] in ("nsubj", "nsubjpass", "dobj", "acomp")


def _is_time(s: Syntax, index: int) -> bool:
    return s.word[index] == "last" and s.listed(s.head[index], "times")


def _conjunct_is_optional(s: Syntax, head: int) -> bool:
    joiner = s.conjunction(head)
    first = s.head[head]
    while s.relation[first] == "conj":
        first = s.head[first]
    restricts = s.relation[first] in ("rcmod", "advcl", "vmod") and not s.is_set_off(first)
    shares_source = names_source(s, s.subtree[head][-8:]) and not names_source(s, [first])
    return (
        joiner is not None
        and s.word[joiner] in ("and", "but")
        and not (restricts or shares_source)
        and (s.word[joiner] == "and" or (s.is_clause(head) and is_plain_fact(s, [first])))
        and (s.is_clause(head) or not s.has(s.children[first], "negations"))
    )


def _clause_is_optional(s: Syntax, head: int) -> bool:
    above, opener = s.head[head], s.word[s.subtree[head][0]]
    if s.has(s.subtree[head][:2], "qualifiers"):
        return False
    if s.listed(s.subtree[head][0], "adjunct_conjunctions"):
        past = any(s.tag[i] == "VBD" for i in (above, *s.dependents(above, "aux", "auxpass")))
        plain = is_asserted(s, above) and not _is_limited(s, above)
        return (past and plain) or (opener in ("although", "though", "while") and s.is_set_off(head))
    if opener == "to":
        return is_asserted(s, above) and not _is_limited(s, above)
    return s.tag[head] in ("VBG", "VBN") and (s.is_set_off(head) or head < above)


def _adjunct_is_optional(s: Syntax, head: int) -> bool:
    words, above = s.subtree[head], s.head[head]
    objects = s.dependents(head, "pobj") or [head]
    if s.word[head] in ("including", "like", "with", "along") and s.is_set_off(head):
        return True
    if s.listed(above, "reporting") and s.head[above] == ROOT and s.word[head] != "of":
        return not s.has(words, "qualifiers")
    if _is_limited(s, above) or s.has(words, "rankings") and s.word[words[0]] != "last":
        return False
    if s.relation[head] == "prep" and not s.listed(head, "adjunct_prepositions"):
        return False
    if s.listed(objects[0], "times") or s.listed(objects[0], "channels"):
        # A count holds only for its period, and a distant date is not the day of the news.
        period = s.word[objects[0]] in ("year", "month", "week")
        return not (period and any(s.tag[i] == "CD" for i in s.subtree[above])) and not any(
            len(s.word[index]) == 4 and s.word[index].isdigit() for index in words
        )
    if s.relation[head] != "prep" or head < above:
        return False
    counted = any(s.tag[i] == "CD" for c in s.children[above] if _is_core(s, c) for i in s.children[c])
    if s.word[head] in ("after", "following", "amid", "despite", "during"):
        return s.is_verb(above) and is_asserted(s, above)
    named = s.tag[objects[0]].startswith("NNP")
    return (named or s.word[head] in ("near", "outside", "at")) and not counted
