"""Pronouns: explained in the line, replaced by a name, explained by the line before, or barred."""

from paper_repro.guards.clause import SUBJECTS, Syntax
from paper_repro.guards.names import Cast
from paper_repro.guards.reading import Reading, is_person, tag
from paper_repro.lines.cut import Insert

PLURAL = ("they", "them", "their")


def read_personal(
    s: Syntax,
    index: int,
    before: list[int],
    reading: Reading,
    cast: Cast,
    sentence: int,
    repair: bool,
) -> None:
    def is_antecedent(other: int) -> bool:
        named = is_person(s, other, cast) or (other in reading.people and other in reading.replaced)
        own_subject = s.relation[other] in SUBJECTS and s.head[other] == s.clause(index)
        is_object = s.tag[index] == "PRP" and s.relation[index] in ("dobj", "pobj", "iobj")
        speaks = (
            index in s.quoted and other not in s.quoted and s.listed(s.head[other], "reporting")
        )
        # In "Lee fled, she said", she may be anyone.
        reports = s.listed(s.head[index], "reporting") and index == s.words[-2]
        unrelated = (is_object and own_subject) or speaks or reports
        return named and s.relation[other] != "nn" and not unrelated

    earlier = [other for other in s.words if other < index and is_antecedent(other)]
    if not earlier and (owner := _later_subject(s, index)) is not None and is_antecedent(owner):
        earlier = before = [owner]
    if not earlier and not sentence and s.tag[index] == "PRP$" and len(before) > 2:
        earlier = [other for other in before if s.relation[other] in SUBJECTS][:1]
    if earlier and earlier[0] in before:
        named = [
            other
            for other in earlier[1:]
            if s.tag[other] == "NNP" and s.relation[other] in SUBJECTS
        ]
        reading.leans_on += [(index, other) for other in (earlier[0], *named)]
        return
    person = cast.referent(sentence, s.parse.tokens[index].start, s.word[index]) if repair else None
    person = None if s.at(index + 1)[:1] in ("'", "’") else person  # "She's" is no possessive.
    mark = cast.possessive() if s.tag[index] == "PRP$" else None
    if person is None or index in s.quoted or (s.tag[index] == "PRP$" and mark is None):
        if earlier or index in s.quoted:
            reading.unexplained.add(index)
        else:
            reading.needs[index] = frozenset([tag(sentence - 1, "person")])
    elif any(s.parse.tokens[other].text in person.full.text.split() for other in before):
        reading.unexplained.add(index)
    else:
        reading.people[index] = person
        reading.replaced[index] = [Insert(*name, index) for name in (person.full, mark) if name]


def _later_subject(s: Syntax, pronoun: int) -> int | None:
    """ "In his speech, Lee ..." """
    subjects = (s.subject(above) for above in s.ancestors(pronoun) if pronoun < above)
    later = (i for i in subjects if i is not None and s.subtree[i][0] > pronoun)
    return (
        None
        if s.relation[pronoun] in SUBJECTS and s.relation[s.head[pronoun]] != "advcl"
        else next(later, None)
    )


def read_age(s: Syntax, index: int, reading: Reading, cast: Cast | None, sentence: int) -> None:
    """ "The 30-year-old" is a pronoun in all but form."""
    phrase, noun = list(range(index - 5, index + 1)), s.head[index]
    alone = (
        s.subtree[index] == [i for i in phrase if i in s.words] and s.relation[index] in SUBJECTS
    )
    person = (
        cast.referent(sentence, s.parse.tokens[phrase[0]].start, "") if cast and alone else None
    )
    if person and index not in s.quoted:
        reading.dropped.update(phrase[:-1])
        reading.people[index], reading.replaced[index] = person, [Insert(*person.full, index)]
    elif sentence and not (s.tag[noun] == "NNP" and s.dependents(noun, "nn")):
        reading.needs[index] = frozenset([tag(sentence - 1, "person"), *[tag(0)] * (sentence < 4)])


def read_impersonal(
    s: Syntax, index: int, before: list[int], reading: Reading, cast: Cast, sentence: int
) -> None:
    verb, plural = s.head[index], s.word[index] in PLURAL
    if s.word[index] == "it" and s.relation[index] in SUBJECTS:
        says = s.dependents(verb, "acomp", "auxpass") or s.word[verb] in (
            "appears",
            "seems",
            "turns",
        )
        clauses = [
            c for h in (verb, *s.dependents(verb, "acomp")) for c in s.dependents(h, "ccomp")
        ]
        clauses += s.dependents(verb, "xcomp") if s.dependents(verb, "acomp") else []
        if says and any(clause > verb for clause in clauses):
            return  # "It is unclear whether ..."

    def agrees(other: int) -> bool:
        if plural:
            return s.tag[other] in ("NNS", "NNPS") or bool(
                s.tag[other][:2] == "NN" and s.conjuncts(other)
            )
        speaker = s.listed(s.head[other], "reporting") and s.relation[index] in SUBJECTS
        acts = s.listed(other, "official_sources") or s.tag[other] != "NN"
        thing = s.tag[other] in ("NN", "NNP", "NNPS") and not is_person(s, other, cast)
        return thing and (acts or not speaker)

    roles = (*SUBJECTS, "dobj", *(("pobj",) if plural else ()))
    earlier = [i for i in s.words if i < index and s.relation[i] in roles and agrees(i)]
    if s.relation[index] in ("dobj", "pobj"):
        earlier = [other for other in earlier if s.clause(other) != s.clause(index)]
    main = s.relation[index] in SUBJECTS and not any(s.is_verb(other) for other in before)
    if earlier and earlier[0] in before and not main:
        reading.leans_on.append((index, earlier[0]))
    elif (owner := _later_subject(s, index)) is not None and not earlier and agrees(owner):
        reading.leans_on.append((index, owner))
    elif not sentence and not earlier and s.relation[index] not in SUBJECTS:
        return  # An article's first sentence has nothing to point back to.
    elif plural and not earlier and index not in s.quoted:
        reading.needs[index] = frozenset([tag(sentence - 1, "plural")])
    else:
        reading.unexplained.add(index)
