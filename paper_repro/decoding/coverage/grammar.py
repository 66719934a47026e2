"""The grammar guard: what is left after a cut is still a sentence."""

import re

from paper_repro.decoding.coverage.clause import Syntax
from paper_repro.syntax.parse import ROOT
from paper_repro.syntax.phrases import MANDATORY
from paper_repro.words import word_list

_CAPTION = re.compile(
    r"[,(] ?(far )?(left|right|center|above|below)[,).]|\b(pictured|file photo|shown here)\b"
    r"|\b(seen here|[Cc]lick|[Tt]his (photo|image|picture|gallery|article|story))\b|https?:|www\.|\|"
)
_COMPLEMENTS = ("dobj", "acomp", "xcomp", "ccomp", "prt")


def is_statement(s: Syntax) -> bool:
    """Not a caption, a question, a fragment, or part of a quotation that runs on."""
    free = (i for i in s.words if all(s.relation[a] != "rcmod" for a in (i, *s.ancestors(i))))
    return (
        any(s.is_clause(index) and is_complete(s, index) for index in free)
        and s.tag[s.words[0]] not in ("VB", "VBP")
        and "?" not in s.text
        and ":" not in s.word[:3]
        and not s.text.rstrip().endswith((":", "...", "…"))
        and not s.text.startswith("(")
        and not _CAPTION.search(s.text)
        and all(e.paired or e.start == len(s.text) - 1 for e in s.enclosures)
    )


def is_well_parsed(s: Syntax) -> bool:
    """A sentence whose parse is doubtful is used whole or not at all."""
    root, *others = s.children[ROOT]
    return (
        not others and s.is_clause(root) and is_complete(s, root) and not s.dependents(root, "mark")
    )


def is_complete(s: Syntax, verb: int) -> bool:
    """ "Lee said" needs what she said."""
    return not s.listed(verb, "reporting") or bool(s.dependents(verb, *_COMPLEMENTS, "auxpass"))


def is_optional_in_the_paper(s: Syntax, head: int) -> bool:
    """What stands in for this guard when it is switched off."""
    return s.relation[head] not in MANDATORY and s.compound[head] == head


def keeps_grammar(s: Syntax, head: int) -> bool:
    words, relation, above = s.subtree[head], s.relation[head], s.head[head]
    inside = set(words)
    if not _is_detachable(s, words) or (s.splits_quotation(inside) or above in s.quoted):
        return False
    if (
        head > above
        and words[0]
        and s.tag[words[0] - 1] in ("TO", "DT", "CC")
        and relation != "conj"
    ):
        return False
    if head < above and s.at(words[-1] + 1) in ("--", "—", "–"):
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
    if relation in ("advcl", "prep") and s.at(words[0] - 1) in word_list("leaning"):
        return False
    if relation == "advcl":
        passive = s.dependents(above, "auxpass") and not s.listed(above, "incomplete_verbs")
        return (
            bool(passive) or _has_complement(s, above, head) or s.is_set_off(head) or head < above
        )
    if relation == "mark":
        follows = s.listed(s.head[above], "reporting") and s.head[above] == head - 1
        return s.word[head] == "that" and follows and not s.conjuncts(above)
    if relation in ("advmod", "amod"):
        alone = s.at(words[0] - 1) not in (",", "most", "more", "so", "as", "too", "and", "right")
        placed = head < above or (s.listed(head, "times") and _has_complement(s, above, head))
        return alone and s.at(words[-1] + 1) not in (",", "and", "or", "that", "-") and placed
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
        return any(
            s.relation[i] == "acomp" or (s.relation[i] == "prep" and verb < i < without)
            for i in others
        )
    if any(s.word[index].endswith(("self", "selves")) for index in others):
        return False
    return s.listed(verb, "complete_verbs") or any(
        s.relation[i] in _COMPLEMENTS or (s.relation[i] == "prep" and verb < i < without)
        for i in others
    )


def _adjunct_is_free(s: Syntax, head: int) -> bool:
    above, words = s.head[head], s.subtree[head]
    objects = s.dependents(head, "pobj", "pcomp", "prep")
    if s.relation[head] == "prep" and not objects or s.at(words[-1] + 1) in ("of", "'s", "’s"):
        return False
    if s.word[head] in ("of", "to", "than", "as", "between") or s.dependents(head, "conj"):
        return False
    if s.word[head] == "from" and "to" in s.word[head:]:
        return False
    if s.is_set_off(head) or s.listed(above, "reporting"):
        return True
    timed = s.listed(objects[0] if objects else head, "times")
    if s.is_verb(above):
        if head < above:
            return True
        if timed:
            others = s.dependents(above, *_COMPLEMENTS, "prep")
            return any(index != head for index in others) or s.listed(above, "complete_verbs")
        first = not any(above < index < head for index in s.dependents(above, "prep"))
        bound = first and s.listed(above, "linking_verbs")
        placed = s.listed(head, "free_prepositions") or s.dependents(
            above, "dobj", "acomp", "prep"
        )[:1] != [head]
        return not bound and placed and _has_complement(s, above, head)
    if s.tag[above] == "NNP":
        return (
            head > above
            and not s.parse.tokens[head].text.istitle()
            and s.word[head] in ("in", "from", "at", "near")
        )
    return (
        s.tag[above] in ("NN", "NNS")
        and head > above
        and (timed or not s.listed(above, "relational_nouns"))
    )
