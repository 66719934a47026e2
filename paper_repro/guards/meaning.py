"""The meaning guard: no cut changes who did what, or how sure it is."""

from paper_repro.guards.clause import SUBJECTS, Syntax

_CONDITIONS = ("if", "unless", "until", "once", "only", "whether", "provided", "assuming", "except")
_RANKED_TAGS = ("JJS", "RBS", "JJR", "RBR")


def keeps_meaning(s: Syntax, head: int) -> bool:
    """May this subtree go, while the word that it hangs from stays?"""
    relation, above, words = s.relation[head], s.head[head], s.subtree[head]
    if _gives_source(s, head):
        rest = [index for index in s.subtree[above] if index not in words]
        return may_lose_source(s, words, rest)
    if relation in ("appos", "rcmod", "vmod"):
        names = s.has(words[:2], "naming") or (relation == "appos" and s.has(words, "negations"))
        return s.is_set_off(head) and not names
    if relation == "conj":
        return _conjunct_is_optional(s, head)
    if relation == "advcl":
        return _clause_is_optional(s, head)
    if relation == "advmod":
        light = s.listed(head, "light_adverbs") or s.listed(head, "times")
        return light and not s.has(words, "qualifiers") and not _is_limited(s, above)
    if relation == "amod":
        return _adjective_is_optional(s, head)
    if relation in ("prep", "tmod", "npadvmod"):
        return _adjunct_is_optional(s, head)
    return relation == "mark"


def may_lose_source(s: Syntax, source: list[int], statement: list[int]) -> bool:
    """Only an official's plain statement of fact stands without its source."""
    doubted = any(s.listed(i, "attributing") and s.word[i] != "according" for i in source)
    official = s.has(source, "official_sources") and not s.has(source, "partisan_sources")
    neutral = not doubted and not s.has(source, "negations")
    if any(_is_a_deed(s, index) for index in statement):
        return False
    return official and neutral and is_plain_fact(s, statement)


def _is_a_deed(s: Syntax, index: int) -> bool:
    """What a source says that someone did may be an accusation, whatever the verb."""
    acts = s.relation[index] == "nsubj" and s.word[s.head[index]] not in ("died", "suffered")
    return acts and (s.tag[index] in ("NNP", "PRP", "WP") or s.listed(index, "person_nouns"))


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
    """Under a negation, a ranking, a ban or a condition, a cut would widen the claim."""
    inside = True
    for index in (head, *s.ancestors(head)):
        near = [index, *s.children[index]]
        if inside:
            near += [i for c in s.children[index] if _is_core(s, c) for i in s.children[c]]
            if s.has([i for i in near if not _is_time(s, i)], "rankings"):
                return True
            near += [i for c in s.dependents(index, "amod", "acomp") for i in s.children[c]]
            if any(_is_ranking(s, i) for i in near):
                return True
        if s.has(near, "negations") or s.listed(index, "denying"):
            return True
        if any(s.word[i] in ("if", "unless", "whether") for i in s.children[index]):
            return True
        if s.relation[index] in ("advcl", "conj", "parataxis") and s.is_clause(index):
            return False
        inside = inside and not s.is_clause(index)
    return False


def _is_particular(s: Syntax, noun: int) -> bool:
    """ "A foreign driver" is still a driver, but "foreign drivers" are not all drivers."""
    marks = s.dependents(noun, "det", "num", "poss")
    general = s.relation[noun] in SUBJECTS and s.tag[s.head[noun]] in ("VBZ", "VBP", "VB")
    return bool(marks) and not general and not any(s.tag[index] == "CD" for index in marks)


def _adjective_is_optional(s: Syntax, head: int) -> bool:
    words, noun = s.subtree[head], s.head[head]
    if s.listed(noun, "times") or s.word[noun][:-1] in ("year", "month", "week", "day"):
        return False
    if _is_limited(s, noun) or s.has(words, "qualifiers") or s.has(words, "defining_adjectives"):
        return False
    aged = s.word[words[-1]] == "old" and len(words) > 2
    if aged or (s.listed(head, "light_adjectives") and s.parse.tokens[head].text.islower()):
        return True
    return s.tag[noun] in ("NN", "NNS") and _is_particular(s, noun) and head + 1 != noun


def _is_ranking(s: Syntax, index: int) -> bool:
    ordinal = s.word[index][0:1].isdigit() and s.word[index].endswith(("st", "nd", "rd", "th"))
    return ordinal or (s.tag[index] in _RANKED_TAGS and s.word[index] not in ("earlier", "later"))


def _is_core(s: Syntax, index: int) -> bool:
    return s.relation[index] in ("nsubj", "nsubjpass", "dobj", "acomp")


def _is_time(s: Syntax, index: int) -> bool:
    return s.word[index] == "last" and s.listed(s.head[index], "times")


def _is_dated(s: Syntax, words: list[int]) -> bool:
    """Without these words, an old event would read as today's news."""
    years = any(len(s.word[index]) == 4 and s.word[index].isdigit() for index in words)
    return years or any(
        s.word[i] == "ago" or (s.word[i], s.at(i + 1)) == ("last", "year") for i in words
    )


def _conjunct_is_optional(s: Syntax, head: int) -> bool:
    joiner = s.conjunction(head)
    first = s.head[head]
    while s.relation[first] == "conj":
        first = s.head[first]
    restricts = s.relation[first] in ("rcmod", "advcl", "vmod") and not s.is_set_off(first)
    shares_source = names_source(s, s.subtree[head][-8:]) and not names_source(s, [first])
    return (
        joiner is not None
        and s.word[joiner] == "and"
        and not (restricts or shares_source)
        and (s.is_clause(head) or not s.has(s.children[first], "negations"))
    )


def _clause_is_optional(s: Syntax, head: int) -> bool:
    above, first = s.head[head], s.subtree[head][0]
    opener, words = s.word[first], s.subtree[head]
    if any(s.word[index] in _CONDITIONS for index in words[:3]):
        return False
    if opener in ("although", "though", "while", "where", "with") and s.is_set_off(head):
        return True
    if (
        s.tag[head] in ("VBG", "VBN")
        and s.subject(head) is None
        and (s.is_set_off(head) or head < above)
    ):
        return True
    if _is_limited(s, above):
        return False
    if opener in ("when", "while", "before"):  # Outside the past, these state a condition.
        helpers = (above, *s.dependents(above, "aux", "auxpass"))
        return any(s.tag[index] == "VBD" for index in helpers)
    doubtful = any(s.tag[i] == "MD" and s.word[i] != "will" for i in s.children[above])
    if opener == "after" and head < above and _is_dated(s, words):
        return False
    plain = opener in ("after", "as", "because", "since", "to", "so")
    return plain and not doubtful and s.at(first + 1) not in ("long", "soon")


def _adjunct_is_optional(s: Syntax, head: int) -> bool:
    words, above = s.subtree[head], s.head[head]
    objects = s.dependents(head, "pobj") or [head]
    if s.word[head] in ("including", "like", "with", "along") and s.is_set_off(head):
        return True
    if s.listed(above, "reporting") and s.dependents(above, "ccomp") and s.word[head] != "of":
        return s.word[head] != "without"
    if _is_limited(s, above) or s.listed(head, "qualifiers") and s.word[head] != "about":
        return False
    if s.relation[head] == "prep" and not s.listed(head, "adjunct_prepositions"):
        return False
    if s.listed(objects[0], "channels"):
        return True
    # A count holds only for its period and its place.
    counted = any(
        s.tag[i] == "CD" for c in s.children[above] if _is_core(s, c) for i in s.children[c]
    )
    counted = counted or bool(s.dependents(above, "num"))
    if s.listed(objects[0], "times"):
        period = s.word[objects[0]] in ("year", "month", "week")
        return not (period and counted) and not (_is_dated(s, words) and head < above)
    if s.relation[head] != "prep":
        return False
    if head < above:
        return not _is_dated(s, words) and s.word[head] in (
            "after",
            "following",
            "amid",
            "despite",
            "during",
            "at",
            "with",
        )
    if s.word[head] in ("after", "following", "amid", "despite", "during"):
        return True
    if any(
        s.word[i] in ("can", "may", "must")
        for a in (above, *s.ancestors(above))
        for i in s.children[a]
    ):
        return False
    if s.is_verb(above):
        return not counted or s.tag[above] == "VBD" or s.word[head] != "in"
    return _is_particular(s, above) or (s.tag[above] == "NNP" and s.word[head] != "for")
