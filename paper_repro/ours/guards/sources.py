"""Who says so: which words name a source, and when a statement may stand without one."""

from paper_repro.ours.guards.clause import Syntax


def names_source(s: Syntax, words: list[int]) -> bool:
    return s.has(words, "attributing") or any(
        s.listed(index, "reporting") and s.is_verb(index) for index in words
    )


def may_lose_source(s: Syntax, source: list[int], statement: list[int]) -> bool:
    """Only a public body's plain statement of fact stands without its source."""
    doubted = any(s.listed(i, "attributing") and s.word[i] != "according" for i in source)
    named = any(s.tag[i] == "NNP" and not s.listed(i, "times") for i in source)
    public = s.has(source, "public_bodies") or (s.has(source, "officials") and not named)
    if doubted or not public or s.has(source, "partisan_sources"):
        return False
    denies = s.has([*source, *statement], "negations")
    return not (denies or any(_is_a_deed(s, i) for i in statement)) and is_plain_fact(s, statement)


def is_plain_fact(s: Syntax, words: list[int]) -> bool:
    """No accusation, opinion or forecast."""
    for index in words:
        if s.listed(index, "accusations") and not _has_no_culprit(s, index):
            return False
        if s.tag[index] == "MD" or s.listed(index, "opinions") or index in s.quoted:
            return False
    return True


def _is_a_deed(s: Syntax, index: int) -> bool:
    """What a source says that someone did may be an accusation, whatever the verb."""
    acts = s.relation[index] == "nsubj" and s.word[s.head[index]] not in ("died", "suffered")
    return acts and (s.tag[index] in ("NNP", "PRP", "WP") or s.listed(index, "person_nouns"))


def _has_no_culprit(s: Syntax, verb: int) -> bool:
    passive = s.tag[verb] == "VBN" and not s.dependents(verb, "nsubj", "dobj")
    return passive and all(s.word[index] != "by" for index in s.children[verb])
