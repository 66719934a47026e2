"""The grammar guard: what is left after a cut is still a sentence."""

import re
from collections.abc import Sequence

from paper_repro.guards.clause import FINITE, Syntax, guard_list
from paper_repro.lines.enclosures import enclosures
from paper_repro.syntax.parse import ROOT
from paper_repro.syntax.phrases import MANDATORY

_CAPTION = re.compile(
    r"[,(] ?(far )?(left|right|center|above|below)[,).]|\b(pictured|file photo|shown here)\b"
    r"|\b(seen here|[Cc]lick|[Tt]his (photo|image|picture|gallery|article|story))\b"
    r"|^CNN's .*\b(wrote|reported) (from|in)\b|\b(is|are) below[.:]|https?:|www\.|\|"
)
_NO_STATEMENT = re.compile(r"\?|^\(|^\S+( \S+)?: |:\s*$|\.\.\.|…|\b(\w+) \2\b(?<!had)(?<!that)")
_LONGEST_QUOTATION = 3
_OPTIONAL = (
    "appos",
    "rcmod",
    "vmod",
    "parataxis",
    "conj",
    "advcl",
    "mark",
    "advmod",
    "amod",
    "prep",
    "tmod",
    "npadvmod",
)
_BE = ("is", "are", "was", "were", "be", "been", "'s", "’s", "'re", "’re")
_DASHES = ("--", "—", "–")
_COMPLEMENTS = ("dobj", "acomp", "xcomp", "ccomp", "prt")


def usable_sentences(texts: Sequence[str]) -> list[bool]:
    """Before any parsing: no caption, question, aside, or part of a quotation that runs on."""
    usable, quoting = [], 0
    for text in texts:
        halves = [e for e in enclosures(text) if not e.paired and e.start != len(text) - 1]
        usable.append(
            not (halves or quoting or _NO_STATEMENT.search(text) or _CAPTION.search(text))
        )
        quotes = [e for e in halves if e.opener in '"“']
        quoting = _LONGEST_QUOTATION * (quotes[-1].start >= 0) if quotes else max(0, quoting - 1)
    return usable


def is_statement(s: Syntax) -> bool:
    """No fragment, order, or quotation without its speaker."""
    free = (i for i in s.words if all(s.relation[a] != "rcmod" for a in (i, *s.ancestors(i))))
    finite = any(s.is_clause(index) and is_complete(s, index) for index in free)
    unspoken = s.quoted.issuperset(s.words)
    return (
        finite
        and not unspoken
        and s.tag[s.words[0]] not in ("VB", "VBP")
        and s.word[s.words[0]] != "which"
    )


def is_well_parsed(s: Syntax) -> bool:
    """A sentence whose parse is doubtful is used whole or not at all."""
    root, *others = s.children[ROOT]
    subordinate = any(s.relation[i] == "mark" or s.tag[i] == "WRB" for i in s.children[root])
    inverted = any(i < (s.subject(root) or 0) for i in s.dependents(root, "aux"))
    return not (others or subordinate or inverted) and s.is_clause(root) and is_complete(s, root)


def is_complete(s: Syntax, verb: int) -> bool:
    """ "Lee said" needs what she said."""
    return not s.listed(verb, "reporting") or bool(s.dependents(verb, *_COMPLEMENTS, "auxpass"))


def is_optional_in_the_paper(s: Syntax, head: int) -> bool:
    """What stands in for this guard when it is switched off."""
    return s.relation[head] not in MANDATORY and s.compound[head] == head


def keeps_grammar(s: Syntax, head: int) -> bool:
    words, relation, above = s.subtree[head], s.relation[head], s.head[head]
    if relation not in _OPTIONAL or not _is_detachable(s, words):
        return False
    if s.splits_quotation(set(words)) or above in s.quoted or _leaves_a_stump(s, head):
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
        listed = any(s.at(i - 1) == "," and s.tag[i] == s.tag[head] for i in range(above + 1, head))
        return verbs and last and complete and not listed and s.relation[above] != "conj"
    if relation in ("advcl", "tmod", "npadvmod") and s.listed(above, "spending") and head > above:
        return False
    if relation == "advcl" and s.listed(above, "reporting") and not s.dependents(above, "ccomp"):
        return head < above and s.is_set_off(head)
    if relation in ("advcl", "prep") and s.at(words[0] - 1) in guard_list("leaning"):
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


def _leaves_a_stump(s: Syntax, head: int) -> bool:
    """What stands beside the cut shows that the parser put its edge in the wrong place."""
    first, last, above = s.subtree[head][0], s.subtree[head][-1], s.head[head]
    after = next((index for index in s.words if index > last), None)
    if head < above:
        subject, fronted = s.subject(above), first == s.words[0] and s.is_verb(above)
        misplaced = fronted and subject is not None and s.at(last + 1) == "," and after in s.quoted
        return misplaced or s.at(last + 1) in _DASHES
    inside = s.word[first : last + 1]
    if after is not None and sum(word in _DASHES for word in inside) % 2:
        return True
    resumes = after == last + 2 and s.at(last + 1) == "," and s.tag[after] in FINITE
    if resumes and not s.is_set_off(head) and not s.listed(last + 2, "reporting"):
        return True
    if inside[0] == "as" and not {"as", "so"}.isdisjoint(s.word[:first]):
        return True
    if "not" in (s.at(first - 2), inside[0]) and "but" in s.word[last:]:
        return True
    if after == last + 1 and s.tag[after] in FINITE and s.is_verb(above) and s.is_finite(above):
        return s.relation[above] != "rcmod"
    if (
        first
        and s.relation[head] != "conj"
        and (s.tag[first - 1] in ("TO", "DT", "CC") or s.word[first - 1] in _BE)
    ):
        return True
    # A clause that the sentence runs straight on from probably reaches further than was parsed.
    clausal = any(s.is_verb(index) for index in s.subtree[head])
    return clausal and after == last + 1 and s.tag[after] != "CC"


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
    if s.word[head] == "for" and s.word[above] == "been":
        return False
    if s.word[head] == "by" and s.listed(above, "attributing"):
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
