"""The grammar guard: what is left after a cut is still a sentence."""

import re

from paper_repro.decoding.coverage.clause import Syntax
from paper_repro.syntax.parse import ROOT
from paper_repro.syntax.phrases import MANDATORY

_CAPTION = re.compile(
    r"[,(] ?(far )?(left|right|center|above|below)[,).]|\b(pictured|file photo|shown here)\b"
    r"|\b(seen here|[Cc]lick|[Tt]his (photo|image|picture|gallery|article|story))\b|https?:|www\.|\|"
)
_COMPLEMENTS = ("dobj", "acomp", "xcomp", "ccomp", "prt")


def is_statement(s: Syntax) -> bool:
    """Not a caption, a question, a fragment, or part of a quotation that runs on."""
    roots = s.children[ROOT]
    return (
        len(roots) == 1
        and s.is_clause(roots[0])
        and "?" not in s.text
        and not s.text.rstrip().endswith((":", "...", "…"))
        and not _CAPTION.search(s.text)
        and all(enclosure.paired for enclosure in s.enclosures)
    )


def is_optional_in_the_paper(s: Syntax, head: int) -> bool:
    """What stands in for this guard when it is switched off."""
    return s.relation[head] not in MANDATORY and s.compound[head] == head


def keeps_grammar(s: Syntax, head: int) -> bool:
    words, relation, above = s.subtree[head], s.relation[head], s.head[head]
    inside = set(words)
    if not _is_detachable(s, words) or (s.splits_quotation(inside) or above in s.quoted):
        return False
    if relation == "appos":
        dated = s.tag[head] == "CD" and s.listed(above, "times")
        listed = bool(s.dependents(head, "conj") and s.at(words[-1] + 1) != ",")
        return s.is_set_off(head) and not dated and not listed and not s.dependents(above, "conj")
    if relation in ("rcmod", "vmod", "parataxis"):
        return s.is_set_off(head)
    if relation == "conj":
        last = head == max(s.conjuncts(above))
        verbs = s.is_verb(head) and s.is_verb(above) and not s.dependents(above, "preconj")
        complete = s.is_clause(head) or above + 1 != s.conjunction(head)
        return verbs and last and complete and s.relation[above] != "conj"
    if relation == "advcl":
        return _has_complement(s, above, head) or s.is_set_off(head) or head < above
    if relation == "mark":
        follows = s.listed(s.head[above], "reporting") and s.head[above] == head - 1
        return s.word[head] == "that" and follows and not s.conjuncts(above)
    if relation in ("advmod", "amod"):
        alone = s.at(words[0] - 1) not in (",", "most", "more", "so", "as", "too", "and", "right")
        return alone and s.at(words[-1] + 1) not in (",", "and", "or", "that") and head < above
    if relation in ("prep", "tmod", "npadvmod"):
        return _adjunct_is_free(s, head)
    return False


def _is_detachable(s: Syntax, words: list[int]) -> bool:
    """One unbroken stretch, which takes no half of a hyphenated word or of a bracket."""
    between = [index for index in s.words if words[0] <= index <= words[-1]]
    edges = ((words[0] - 1, words[0]), (words[-1], words[-1] + 1))
    hyphened = any(a >= 0 and b < len(s.word) and s.compound[a] == s.compound[b] for a, b in edges)
    return between == words and not hyphened


def _has_complement(s: Syntax, verb: int, without: int) -> bool:
    if not s.is_verb(verb):
        return False
    others = [index for index in s.children[verb] if index != without]
    if s.listed(verb, "incomplete_verbs"):
        return any(s.relation[i] == "acomp" or (s.relation[i] == "prep" and verb < i < without) for i in others)
    passive = any(s.relation[index] == "auxpass" for index in others)
    return (
        passive
        or s.word[verb] in ("died", "crashed", "resigned", "exploded", "collapsed")
        or any(
            s.relation[i] in _COMPLEMENTS or (s.relation[i] == "prep" and verb < i < without)
            for i in others
        )
    )


def _adjunct_is_free(s: Syntax, head: int) -> bool:
    above, words = s.head[head], s.subtree[head]
    objects = s.dependents(head, "pobj", "pcomp", "prep")
    if s.relation[head] == "prep" and not objects or s.at(words[-1] + 1) in ("of", "'s", "’s"):
        return False
    if s.word[head] in ("of", "from", "to", "than", "as", "between") or s.dependents(head, "conj"):
        return False
    if s.is_set_off(head) or s.listed(above, "reporting"):
        return True
    timed = s.listed(objects[0] if objects else head, "times")
    if s.is_verb(above):
        if head < above:
            return True
        others = any(i > above and i != head and s.subtree[i] for i in s.children[above])
        if timed:
            return others or not s.listed(above, "incomplete_verbs")
        return _has_complement(s, above, head)
    named = bool(objects) and s.tag[objects[0]].startswith("NNP")
    return s.tag[above] in ("NN", "NNS") and head > above and (timed or named)
