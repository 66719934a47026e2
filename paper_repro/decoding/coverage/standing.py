"""The standing-alone guard: a highlight rests on nothing that the highlights do not explain."""

from dataclasses import dataclass, field

from paper_repro.decoding.coverage.clause import SUBJECTS, Syntax
from paper_repro.decoding.coverage.names import Cast, Person
from paper_repro.decoding.coverage.rewrites import Draft
from paper_repro.decoding.cut import Insert
from paper_repro.words import stem, word_list

LEAD = "<lead>"
"""Stands for the story's first sentence, among the things that can explain a word."""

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


def read_draft(s: Syntax, draft: Draft, sentence: int, cast: Cast, repair: bool) -> Reading:
    reading = Reading(dropped=_connectives(s, draft.words))
    words = [index for index in draft.words if index not in reading.dropped]
    for position, index in enumerate(words):
        before, word = words[:position], s.word[index]
        if word in _SPEAKERS and s.tag[index] != "NNP":
            if index not in s.quoted or word.startswith("you"):
                reading.unexplained.add(index)
        elif word in _PERSONAL:
            _read_personal(s, index, before, reading, cast, sentence, repair)
        elif word in (*_PLURAL, "it", "its"):
            _read_impersonal(s, index, before, reading)
        elif s.tag[index] == "NNP":
            _read_name(s, index, reading, cast, repair)
        elif sentence and _points_back(s, index, before):
            reading.unexplained.add(index)
        elif sentence and s.tag[index] in ("NN", "NNS", "CD"):
            _read_noun(s, index, before, reading, cast, sentence, repair)
    return reading


def _connectives(s: Syntax, words: list[int]) -> set[int]:
    """Words that tie a sentence to the one before it."""
    dropped, rest = set(), list(words)
    while len(rest) > 4 and rest[0] not in s.quoted:
        phrases = (n for n in (4, 3, 2) if " ".join(s.word[i] for i in rest[:n]) in word_list("opening_phrases"))
        size = next((n for n in phrases if s.at(rest[n - 1] + 1) == ","), 0)
        lone = s.subtree[rest[0]] == rest[:1] and s.relation[rest[0]] in ("cc", "advmod", "intj", "mark", "discourse")
        size = size or (lone and s.listed(rest[0], "openers") and s.is_verb(s.head[rest[0]]))
        if not size:
            break
        dropped.update(rest[:size])
        rest = rest[size:]
    for index in rest:
        word, set_off = s.word[index], s.at(index - 1) == "," and s.at(index + 1) in (",", ".")
        loose = word in ("also", "then", "later") and s.is_verb(s.head[index]) and index < s.head[index]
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
    s: Syntax, index: int, before: list[int], reading: Reading, cast: Cast, sentence: int, repair: bool
) -> None:
    def is_antecedent(other: int) -> bool:
        named = _is_person(s, other, cast) or (other in reading.people and other in reading.replaced)
        own_subject = s.relation[other] in SUBJECTS and s.head[other] in (s.head[index], s.head[s.head[index]])
        is_object = s.tag[index] == "PRP" and s.relation[index] in ("dobj", "pobj", "iobj")
        return named and s.relation[other] != "nn" and not (is_object and own_subject)

    earlier = [other for other in s.words if other < index and is_antecedent(other)]
    if earlier and earlier[0] in before:
        reading.leans_on.append((index, earlier[0]))
        return
    person = cast.referent(sentence, s.parse.tokens[index].start, s.word[index]) if repair else None
    mark = cast.possessive() if s.tag[index] == "PRP$" else None
    if person is None or index in s.quoted or (s.tag[index] == "PRP$" and mark is None):
        reading.unexplained.add(index)
    elif any(reading.people.get(other) == person for other in before):
        reading.unexplained.add(index)
    else:
        reading.people[index] = person
        reading.replaced[index] = [Insert(*name, index) for name in (person.full, mark) if name]


def _read_impersonal(s: Syntax, index: int, before: list[int], reading: Reading) -> None:
    verb, plural = s.head[index], s.word[index] in _PLURAL
    if s.word[index] == "it" and s.relation[index] in SUBJECTS:
        says = s.dependents(verb, "acomp") or s.dependents(verb, "auxpass")
        clauses = [c for h in (verb, *s.dependents(verb, "acomp")) for c in s.dependents(h, "ccomp")]
        if says and any(clause > verb for clause in clauses):
            return  # "It is unclear whether ..."

    def agrees(other: int) -> bool:
        if plural:
            return s.tag[other] in ("NNS", "NNPS") or bool(s.tag[other][:2] == "NN" and s.conjuncts(other))
        speaker = s.listed(s.head[other], "reporting") and s.relation[index] in SUBJECTS
        acts = s.listed(other, "official_sources") or s.word[other].upper() == s.parse.tokens[other].text
        return s.tag[other] in ("NN", "NNP") and not s.listed(other, "person_nouns") and (acts or not speaker)

    roles = (*SUBJECTS, "dobj", *(("pobj",) if plural else ()))
    earlier = [i for i in s.words if i < index and s.relation[i] in roles and agrees(i)]
    if s.relation[index] in ("dobj", "pobj"):
        earlier = [other for other in earlier if s.head[other] not in (verb, s.head[verb])]
    main = s.relation[index] in SUBJECTS and not any(s.is_verb(other) for other in before)
    if earlier and earlier[0] in before and not main:
        reading.leans_on.append((index, earlier[0]))
    else:
        reading.unexplained.add(index)


def _read_name(s: Syntax, index: int, reading: Reading, cast: Cast, repair: bool) -> None:
    text = s.parse.tokens[index].text
    beside = [i for i in (index - 1, index + 1) if s.at(i) and s.tag[i] in ("NNP", "NNPS", "HYPH")]
    if any(not s.listed(other, "times") for other in beside) or s.at(index - 1) == "the":
        return
    if person := cast.person(text):
        reading.people[index] = person
        if repair and index not in s.quoted:
            reading.replaced[index] = [Insert(*person.full, index)]
        else:
            reading.needs[index] = frozenset([stem(person.full.text.split()[0].lower())])
    elif cast.is_shared(text):
        reading.unexplained.add(index)


def _points_back(s: Syntax, index: int, before: list[int]) -> bool:
    word, relation, head = s.word[index], s.relation[index], s.head[index]
    if word in ("this", "that", "these", "those") and s.tag[index] == "DT":
        dated = word == "this" and (s.listed(head, "times") or s.word[head] == "season")
        return not dated and not s.dependents(index, "rcmod", "prep", "vmod")
    if word in ("one", "some", "many", "most", "all", "none", "neither", "each", "several"):
        return relation in SUBJECTS and not s.dependents(index, "prep") and s.at(index - 1) != "no"
    if s.tag[index] == "CD" and relation in SUBJECTS:
        return not s.dependents(index, "prep")
    if word in ("so", "did", "does", "do"):
        return index == s.words[-1] or (word == "so" and s.at(index - 1) in ("do", "did", "doing", "done"))
    if not s.listed(index, "pointers") or relation in ("expl", "preconj"):
        return False
    if word in ("such", "instead"):
        return s.at(index + 1) not in ("as", "of")
    if word in ("earlier", "later"):
        return s.at(index + 1) not in ("this", "in", "than") and not s.listed(head, "times")
    return sum(s.tag[other].startswith("NN") for other in before) < 2


def _read_noun(
    s: Syntax, index: int, before: list[int], reading: Reading, cast: Cast, sentence: int, repair: bool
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
    if any(s.tag[i] in ("NNP", "NNPS", "JJS") or i in s.quoted != (index in s.quoted) for i in modifiers):
        return
    if explaining := s.dependents(index, *_EXPLAINING):
        reading.leans_on.append((index, explaining[0]))
        return
    subject = s.relation[index] in SUBJECTS or (s.relation[index] == "poss" and not before[1:])
    if any(stem(s.word[other]) == stem(word) for other in before):
        return
    if subject or s.listed(index, "vague_nouns") and len(modifiers) < 3:
        lead = [LEAD] if s.listed(index, "event_nouns") else []
        reading.needs[index] = frozenset([stem(word), *lead])
