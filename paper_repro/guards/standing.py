"""The standing-alone guard: a highlight rests on nothing that the highlights do not explain."""

from paper_repro.guards.clause import SUBJECTS, Syntax, guard_list
from paper_repro.guards.names import Cast
from paper_repro.guards.pronouns import PLURAL, read_age, read_impersonal, read_personal
from paper_repro.guards.reading import Reading, is_person, tag
from paper_repro.guards.rewrites import Draft
from paper_repro.lines.cut import Insert
from paper_repro.syntax.parse import ROOT
from paper_repro.words import stem

_PERSONAL = ("he", "she", "him", "his", "her")
_SPEAKERS = ("i", "me", "my", "we", "us", "our", "you", "your", "myself", "ourselves", "yourself")
_EXPLAINING = ("prep", "rcmod", "vmod", "infmod", "appos", "ccomp")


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
            i for i in draft.words if is_person(s, i, cast) and s.relation[i] not in ("nn", "appos")
        ]
        if s.word[subject] in ("he", "she") or people == [subject]:
            kinds.append("person")
        elif s.tag[subject] in ("NNS", "NNPS") or s.conjuncts(subject):
            kinds += ["plural"] * (not s.listed(verb, "reporting"))
    return frozenset(tag(sentence, kind) for kind in kinds)


def read_draft(s: Syntax, draft: Draft, sentence: int, cast: Cast, repair: bool) -> Reading:
    reading = Reading(dropped=_connectives(s, draft.words))
    words = [index for index in draft.words if index not in reading.dropped]
    for position, index in enumerate(words):
        before, word = words[:position], s.word[index]
        if word in _SPEAKERS and s.tag[index] != "NNP":
            general = word in ("our", "you", "your") and position > 3 and index not in s.quoted
            if not general and (index not in s.quoted or word.startswith("you")):
                reading.unexplained.add(index)
        elif word in _PERSONAL:
            read_personal(s, index, before, reading, cast, sentence, repair)
        elif word in (*PLURAL, "it", "its"):
            read_impersonal(s, index, before, reading, cast, sentence)
        elif word == "old" and s.at(index - 5) == "the" and s.at(index - 2) == "year":
            read_age(s, index, reading, cast if repair else None, sentence)
        elif s.tag[index] == "NNP":
            _read_name(s, index, reading, cast, sentence, repair)
        elif (sentence or not position) and _points_back(s, index, before):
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
            if " ".join(s.word[i] for i in rest[:n]) in guard_list("opening_phrases")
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
        loose = loose and "only" not in s.word and s.at(index - 1) not in ("and", "but", ",")
        if (loose or (set_off and word in ("however", "meanwhile", "though", "too"))) and (
            index not in s.quoted and s.subtree[index] == [index]
        ):
            dropped.add(index)
    return dropped


def _read_name(
    s: Syntax, index: int, reading: Reading, cast: Cast, sentence: int, repair: bool
) -> None:
    text = s.parse.tokens[index].text
    if (
        s.listed(index, "nationalities")
        and s.relation[index] in SUBJECTS
        and s.dependents(index, "det")
    ):
        reading.needs[index] = frozenset([tag(sentence - 1, "person")])
        return
    beside = [i for i in (index - 1, index + 1) if s.at(i) and not s.listed(i, "times")]
    if s.at(index - 1) == "the" or any(_joins_a_name(s, other) for other in beside):
        return
    person = (
        cast.person(text, sentence)
        if cast.is_human(text) or s.relation[index] in SUBJECTS
        else None
    )
    if index - 2 in s.quoted and s.parse.tokens[index - 2].text[0].isupper():
        return  # After a nickname.
    if person and s.at(index - 1) in person.full.text.lower().split():
        return
    may_repair = repair and index not in s.quoted
    if (
        person
        and may_repair
        and person.full.text.endswith(text)
        and not cast.has_namesake(person, sentence)
    ):
        reading.people[index], reading.replaced[index] = person, [Insert(*person.full, index)]
    elif (person or cast.is_human(text)) and not cast.is_new(text, sentence):
        again = text in s.text[: s.parse.tokens[index].start]
        if not again:
            reading.needs[index] = frozenset([stem(s.word[index])])


def _joins_a_name(s: Syntax, index: int) -> bool:
    opens = index == s.words[0] and not s.tag[index].startswith(("NN", "JJ", "UH", "FW"))
    capital = s.parse.tokens[index].text[0].isupper() and not opens
    return (
        capital
        or s.word[index] == "&"
        or s.tag[index] in ("NNP", "NNPS", "HYPH")
        and s.word[index] not in ("--", "—")
    )


def _points_back(s: Syntax, index: int, before: list[int]) -> bool:
    word, relation, head = s.word[index], s.relation[index], s.head[index]
    reported = relation in SUBJECTS and s.relation[head] == "ccomp"
    if word == "that" and relation != "det" and (reported or not before):
        return True
    if word == "both" and not s.conjuncts(head) and s.tag[head] == "NNS":
        return not any(s.conjuncts(other) for other in before)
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
    if word in ("here", "there"):
        return not any(s.tag[other] == "NNP" for other in before)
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
    named = [] if s.listed(index, "person_nouns") and not s.dependents(index, "appos") else named
    if telling := named or [i for i in modifiers if s.tag[i] == "JJS" or s.listed(i, "rankings")]:
        reading.leans_on.append((index, telling[0]))
        return
    explaining = s.dependents(index, *_EXPLAINING)
    if explaining := [i for i in explaining if s.relation[i] == "appos" or s.at(index + 1) != ","]:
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
            wanted.add(tag(sentence - 1))
            unnamed = s.listed(index, "abstract_nouns") or s.listed(index, "class_nouns")
            wanted.update([] if unnamed else [tag(0)])
        reading.needs[index] = frozenset(wanted)
