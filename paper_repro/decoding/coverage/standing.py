"""The standing-alone guard: a highlight rests on nothing that the highlights do not explain."""

from dataclasses import dataclass, field

from paper_repro.decoding.coverage.clause import SUBJECTS, Syntax
from paper_repro.decoding.coverage.names import Cast, Person
from paper_repro.decoding.coverage.rewrites import Draft
from paper_repro.decoding.cut import Insert
from paper_repro.syntax.parse import ROOT
from paper_repro.words import stem, word_list

_PERSONAL = ("he", "she", "him", "his", "her")
_SPEAKERS = ("i", "me", "my", "we", "us", "our", "you", "your", "myself", "ourselves", "yourself")
_PLURAL = ("they", "them", "their")
_EXPLAINING = ("prep", "rcmod", "vmod", "infmod", "appos", "ccomp")


@dataclass
class Reading:
    """What a draft's words need, each keyed by its token."""

    dropped: set[int] = field(default_factory=set)
    unexplained: set[int] = field(default_factory=set)
    replaced: dict[int, list[Insert]] = field(default_factory=dict)
    people: dict[int, Person] = field(default_factory=dict)
    leans_on: list[tuple[int, int]] = field(default_factory=list)
    needs: dict[int, frozenset[str]] = field(default_factory=dict)
    """An earlier highlight must hold one of these stems, or offer one of these tags."""


def offers(s: Syntax, draft: Draft, sentence: int, cast: Cast) -> frozenset[str]:
    """What a highlight from this draft lets the next one refer to."""
    verb = min(
        (head for head in draft.heads if s.is_verb(head)),
        key=lambda v: len(s.ancestors(v)),
        default=None,
    )
    root = s.children[ROOT][0]
    if verb is None or (verb != root and s.head[verb] != root) or s.relation[verb] == "advcl":
        return frozenset()
    kinds, subject = ["news"], s.subject(verb)
    if subject is not None:
        people = [
            i
            for i in draft.words
            if _is_person(s, i, cast) and s.relation[i] not in ("nn", "appos")
        ]
        if s.word[subject] in ("he", "she") or people == [subject]:
            kinds.append("person")
        elif s.tag[subject] in ("NNS", "NNPS") or s.conjuncts(subject):
            kinds += ["plural"] * (not s.listed(verb, "reporting"))
    return frozenset(_tag(sentence, kind) for kind in kinds)


def _tag(sentence: int, kind: str = "news") -> str:
    return f"<{sentence} {kind}>"


def read_draft(s: Syntax, draft: Draft, sentence: int, cast: Cast, repair: bool) -> Reading:
    reading = Reading(dropped=_connectives(s, draft.words))
    words = [index for index in draft.words if index not in reading.dropped]
    for position, index in enumerate(words):
        before, word = words[:position], s.word[index]
        if word in _SPEAKERS and s.tag[index] != "NNP":
            general = (
                word not in ("i", "me", "my", "myself") and position > 3 and index not in s.quoted
            )
            if not general and (index not in s.quoted or word.startswith("you")):
                reading.unexplained.add(index)
        elif word in _PERSONAL:
            _read_personal(s, index, before, reading, cast, sentence, repair)
        elif word in (*_PLURAL, "it", "its"):
            _read_impersonal(s, index, before, reading, cast, sentence)
        elif word == "old" and s.at(index - 5) == "the" and s.at(index - 2) == "year":
            _read_age(s, index, reading, cast if repair else None, sentence)
        elif s.tag[index] == "NNP":
            _read_name(s, index, reading, cast, sentence, repair)
        elif sentence and _points_back(s, index, before):
            noun = s.head[index]
            if s.relation[index] in ("det", "amod") and not s.listed(noun, "times"):
                reading.needs[index] = frozenset([stem(s.word[noun])])
            else:
                reading.unexplained.add(index)
        elif sentence and s.tag[index] in ("NN", "NNS", "CD"):
            _read_noun(s, index, before, reading, cast, sentence, repair)
    return reading


def _connectives(s: Syntax, words: list[int]) -> set[int]:
    """Words that tie a sentence to the one before it."""
    dropped, rest = set(), list(words)
    while len(rest) > 4 and rest[0] not in s.quoted:
        phrases = (
            n
            for n in (4, 3, 2)
            if " ".join(s.word[i] for i in rest[:n]) in word_list("opening_phrases")
        )
        size = next((n for n in phrases if s.at(rest[n - 1] + 1) == ","), 0)
        lone = s.subtree[rest[0]] == rest[:1] and s.relation[rest[0]] in (
            "cc",
            "advmod",
            "intj",
            "mark",
            "discourse",
        )
        size = size or (lone and s.listed(rest[0], "openers") and s.is_verb(s.head[rest[0]]))
        if not size:
            break
        dropped.update(rest[:size])
        rest = rest[size:]
    for index in rest:
        word, set_off = s.word[index], s.at(index - 1) == "," and s.at(index + 1) in (",", ".")
        loose = (
            word in ("also", "then", "later") and s.is_verb(s.head[index]) and index < s.head[index]
        )
        loose = loose and "only" not in s.word and s.at(index - 1) not in ("and", "but")
        if (loose or (set_off and word in ("however", "meanwhile", "though", "too"))) and (
            index not in s.quoted and s.subtree[index] == [index]
        ):
            dropped.add(index)
    return dropped


def _is_person(s: Syntax, index: int, cast: Cast) -> bool:
    text = s.parse.tokens[index].text
    named = s.tag[index] == "NNP" and (cast.is_human(text) or cast.person(text) is not None)
    return named or s.listed(index, "person_nouns") or s.word[index] == "old"


def _read_personal(
    s: Syntax,
    index: int,
    before: list[int],
    reading: Reading,
    cast: Cast,
    sentence: int,
    repair: bool,
) -> None:
    def is_antecedent(other: int) -> bool:
        named = _is_person(s, other, cast) or (
            other in reading.people and other in reading.replaced
        )
        own_subject = s.relation[other] in SUBJECTS and s.head[other] == s.clause(index)
        is_object = s.tag[index] == "PRP" and s.relation[index] in ("dobj", "pobj", "iobj")
        speaks = (
            index in s.quoted and other not in s.quoted and s.listed(s.head[other], "reporting")
        )
        return (
            named and s.relation[other] != "nn" and not (is_object and own_subject) and not speaks
        )

    earlier = [other for other in s.words if other < index and is_antecedent(other)]
    if not earlier and (owner := _later_subject(s, index)) is not None and is_antecedent(owner):
        earlier = before = [owner]
    if not earlier and not sentence and s.relation[index] not in SUBJECTS and len(before) > 2:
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
    mark = cast.possessive() if s.tag[index] == "PRP$" else None
    if person is None or index in s.quoted or (s.tag[index] == "PRP$" and mark is None):
        if earlier or index in s.quoted:
            reading.unexplained.add(index)
        else:
            reading.needs[index] = frozenset([_tag(sentence - 1, "person")])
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


def _read_age(s: Syntax, index: int, reading: Reading, cast: Cast | None, sentence: int) -> None:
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
        reading.needs[index] = frozenset(
            [_tag(sentence - 1, "person"), *[_tag(0)] * (sentence < 4)]
        )


def _read_impersonal(
    s: Syntax, index: int, before: list[int], reading: Reading, cast: Cast, sentence: int
) -> None:
    verb, plural = s.head[index], s.word[index] in _PLURAL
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
        thing = s.tag[other] in ("NN", "NNP", "NNPS") and not _is_person(s, other, cast)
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
        reading.needs[index] = frozenset([_tag(sentence - 1, "plural")])
    else:
        reading.unexplained.add(index)


def _read_name(
    s: Syntax, index: int, reading: Reading, cast: Cast, sentence: int, repair: bool
) -> None:
    text = s.parse.tokens[index].text
    beside = [i for i in (index - 1, index + 1) if s.at(i) and s.tag[i] in ("NNP", "NNPS", "HYPH")]
    if any(not s.listed(other, "times") for other in beside) or s.at(index - 1) in ("the", "&"):
        return
    if person := cast.person(text, sentence):
        reading.people[index] = person
        if repair and index not in s.quoted:
            reading.replaced[index] = [Insert(*person.full, index)]
        else:
            reading.needs[index] = frozenset([stem(person.full.text.split()[0].lower())])
    elif cast.is_shared(text) and text not in s.text[: s.parse.tokens[index].start]:
        reading.needs[index] = frozenset([stem(s.word[index])])


def _points_back(s: Syntax, index: int, before: list[int]) -> bool:
    word, relation, head = s.word[index], s.relation[index], s.head[index]
    if word in ("this", "that", "these", "those") and s.tag[index] == "DT":
        dated = word == "this" and (s.listed(head, "times") or s.word[head] == "season")
        return not dated and not s.dependents(index, "rcmod", "prep", "vmod")
    if word in ("one", "some", "many", "most", "all", "none", "neither", "each", "several"):
        return (
            relation in SUBJECTS
            and not s.dependents(index, "prep", "rcmod", "vmod")
            and s.at(index - 1) != "no"
        )
    if word in ("after", "before") and s.at(index + 1) == ",":
        return True
    if s.tag[index] in ("CD", "JJ") and relation in SUBJECTS:
        return not s.dependents(index, "prep") and not any(s.tag[i] == "NNS" for i in before)
    if word in ("so", "did", "does", "do"):
        return index == s.words[-1] or (
            word == "so" and s.at(index - 1) in ("do", "did", "doing", "done")
        )
    if not s.listed(index, "pointers") or relation in ("expl", "preconj"):
        return False
    if word in ("such", "instead"):
        return s.at(index + 1) not in ("as", "of")
    if word in ("earlier", "later"):
        return (
            s.at(index + 1) not in ("this", "in", "than")
            and not s.listed(head, "times")
            and len(before) < 6
        )
    if word == "both" and s.conjuncts(head):
        return False
    if s.at(index + 1) == "-" or s.at(index - 1) == "each":
        return False
    return sum(s.tag[other].startswith("NN") for other in before) < 2 - (
        word in ("other", "another")
    )


def _read_noun(
    s: Syntax,
    index: int,
    before: list[int],
    reading: Reading,
    cast: Cast,
    sentence: int,
    repair: bool,
) -> None:
    articles = [i for i in s.dependents(index, "det") if s.word[i] == "the"]
    word, modifiers = s.word[index], [i for i in s.subtree[index] if i < index]
    if not articles or s.listed(index, "familiar_nouns") or s.listed(index, "times"):
        return
    if word in ("country", "nation") and modifiers == articles and repair and index not in s.quoted:
        name = cast.country(sentence)
        if name and name.text.lower() not in s.word and not s.dependents(index, *_EXPLAINING):
            reading.dropped.update(articles)
            reading.replaced[index] = [Insert(*name, index)]
            return
    named = [i for i in modifiers[1:] if s.parse.tokens[i].text[0].isupper()]
    if telling := named or [i for i in modifiers if s.tag[i] == "JJS" or s.listed(i, "rankings")]:
        reading.leans_on.append((index, telling[0]))
        return
    if explaining := s.dependents(index, *_EXPLAINING):
        reading.leans_on.append((index, explaining[0]))
        return
    subject = s.relation[index] in SUBJECTS or (s.relation[index] == "poss" and not before[1:])
    if any(stem(s.word[other]) == stem(word) for other in before):
        return
    if s.listed(index, "class_nouns") and any(s.tag[other] == "NNP" for other in before):
        return
    if (subject or s.listed(index, "vague_nouns")) and len(modifiers) < 2 + 2 * subject:
        wanted = {stem(word)}
        # If the article never introduces the noun, it leans on the news itself: "the pilot".
        if s.listed(index, "event_nouns") or not cast.introduces(word, sentence):
            wanted.add(_tag(sentence - 1))
            wanted.update([] if s.listed(index, "abstract_nouns") else [_tag(0)])
        reading.needs[index] = frozenset(wanted)
