"""Rules that find a pronoun which its own line does not explain."""

from paper_repro.ours.guards.clause import SUBJECTS, Syntax
from paper_repro.ours.guards.reading import UNEXPLAINED, Finding, Place, is_person, tag, wants
from paper_repro.ours.guards.rule import rule, rules_in

PERSONAL = ("he", "she", "him", "his", "her")
_PLURAL = ("they", "them", "their")
_SPEAKERS = ("i", "me", "my", "we", "us", "our", "you", "your", "myself", "ourselves", "yourself")
_TAX = "Tom Hale and Bob Finch proposed a tax. "


@rule("alone", never={_TAX + "We want a tax.": "We want a tax."})
def i_or_you(at: Place) -> Finding | None:
    """ "I" and "we" belong in a quotation, and a highlight does not address its reader."""
    s, index = at.s, at.word
    if (word := s.word[index]) not in _SPEAKERS or s.tag[index] == "NNP":
        return None
    if index in s.quoted:
        return UNEXPLAINED if word.startswith("you") else None
    return None if word in ("our", "you", "your") and len(at.before) > 3 else UNEXPLAINED


@rule("alone", never={_TAX + "He angered many voters.": "He angered many voters."})
def he_or_she(at: Place) -> Finding | None:
    """ "He" and "she" need their person in the same line, or as the subject of the line before."""
    s, index = at.s, at.word
    if s.word[index] not in PERSONAL:
        return None

    def is_antecedent(other: int) -> bool:
        own_subject = s.relation[other] in SUBJECTS and s.head[other] == s.clause(index)
        is_object = s.tag[index] == "PRP" and s.relation[index] in ("dobj", "pobj", "iobj")
        quoted = index in s.quoted and other not in s.quoted
        speaks = quoted and s.listed(s.head[other], "reporting")
        # In "Lee fled, she said", she may be anyone.
        reports = s.listed(s.head[index], "reporting") and index == s.words[-2]
        if s.relation[other] == "nn" or (is_object and own_subject) or speaks or reports:
            return False
        return other in at.named or is_person(s, other, at.mentions)

    before, earlier = at.before, [i for i in s.words if i < index and is_antecedent(i)]
    if not earlier and (owner := _later_subject(s, index)) is not None and is_antecedent(owner):
        return Finding((owner,))
    if not earlier and not at.sentence and s.tag[index] == "PRP$" and len(before) > 2:
        earlier = [other for other in before if s.relation[other] in SUBJECTS][:1]
    if earlier and earlier[0] in before:
        rivals = [i for i in earlier[1:] if s.tag[i] == "NNP" and s.relation[i] in SUBJECTS]
        return Finding((earlier[0], *rivals))
    return UNEXPLAINED if earlier or index in s.quoted else wants(tag(at.sentence - 1, "person"))


@rule(
    "alone",
    never={
        _TAX + "It angered many voters.": "It angered many voters.",
        _TAX + "They angered many voters.": "They angered many voters.",
    },
)
def it_or_they(at: Place) -> Finding | None:
    """ "It" and "they" need their noun in the same line, or else the sentence before."""
    s, index = at.s, at.word
    plural, subject = s.word[index] in _PLURAL, s.relation[index] in SUBJECTS
    if not (plural or s.word[index] in ("it", "its")) or _is_empty_subject(s, index):
        return None

    def agrees(other: int) -> bool:
        if plural:
            joined = s.tag[other][:2] == "NN" and s.conjuncts(other)
            return s.tag[other] in ("NNS", "NNPS") or bool(joined)
        speaker = s.listed(s.head[other], "reporting") and subject
        acts = s.has([other], "public_bodies") or s.has([other], "class_nouns")
        thing = s.tag[other] in ("NN", "NNP", "NNPS") and not is_person(s, other, at.mentions)
        return thing and (acts or s.tag[other] != "NN" or not speaker)

    before, roles = at.before, (*SUBJECTS, "dobj", *(("pobj",) if plural else ()))
    earlier = [i for i in s.words if i < index and s.relation[i] in roles and agrees(i)]
    if s.relation[index] in ("dobj", "pobj"):
        earlier = [other for other in earlier if s.clause(other) != s.clause(index)]
    if earlier and earlier[0] in before and not (subject and not any(map(s.is_verb, before))):
        return Finding((earlier[0],))
    if (owner := _later_subject(s, index)) is not None and not earlier and agrees(owner):
        return Finding((owner,))
    if not (at.sentence or earlier or subject):
        return None  # An article's first sentence has nothing to point back to.
    free = plural and not earlier and index not in s.quoted
    return wants(tag(at.sentence - 1, "plural")) if free else UNEXPLAINED


@rule("alone", never={_TAX + "The 30-year-old won a prize.": "The 30-year-old won a prize."})
def the_aged(at: Place) -> Finding | None:
    """ "The 30-year-old" is a pronoun in all but form."""
    s, index = at.s, at.word
    if not (at.sentence and s.word[index] == "old" and s.at(index - 5) == "the"):
        return None
    if s.at(index - 2) != "year" or (s.tag[s.head[index]] == "NNP" and index < s.head[index]):
        return None
    return wants(tag(at.sentence - 1, "person"), *[tag(0)] * (1 < at.sentence < 4))


def _is_empty_subject(s: Syntax, index: int) -> bool:
    """ "It is unclear whether ..." """
    verb = s.head[index]
    if s.word[index] != "it" or s.relation[index] not in SUBJECTS:
        return False
    predicates = s.dependents(verb, "acomp")
    says = predicates or s.dependents(verb, "auxpass") or s.word[verb] in ("appears", "seems")
    clauses = [c for head in (verb, *predicates) for c in s.dependents(head, "ccomp")]
    clauses += s.dependents(verb, "xcomp") if predicates else []
    return bool(says) and any(clause > verb for clause in clauses)


def _later_subject(s: Syntax, pronoun: int) -> int | None:
    """ "In his speech, Lee ..." """
    if s.relation[pronoun] in SUBJECTS and s.relation[s.head[pronoun]] != "advcl":
        return None
    subjects = (s.subject(above) for above in s.ancestors(pronoun) if pronoun < above)
    return next((i for i in subjects if i is not None and s.subtree[i][0] > pronoun), None)


RULES = rules_in(globals())
