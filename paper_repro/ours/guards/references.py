"""Rules that find a name, noun or linking word which leans on what came before."""

from paper_repro.core.words import stem
from paper_repro.ours.guards.clause import DASHES, SUBJECTS, Syntax, guard_list
from paper_repro.ours.guards.reading import UNEXPLAINED, Finding, Place, tag, wants
from paper_repro.ours.guards.rule import rule, rules_in

EXPLAINING = ("prep", "rcmod", "vmod", "infmod", "appos", "ccomp")
_AMOUNTS = ("one", "some", "many", "most", "all", "none", "neither", "each", "several", "both")
_LINKS = ("cc", "advmod", "intj", "mark", "discourse")
_TAX = "Tom Hale said Ashby needs a tax. "


@rule(
    "alone",
    never={
        _TAX + "But voters rejected a tax.": "But voters rejected a tax.",
        _TAX + "In addition, voters want a park.": "In addition, voters want a park.",
        _TAX + "Voters also want a park.": "Voters also want a park.",
    },
)
def connective(at: Place) -> Finding | None:
    """ "But", "also" and "in addition" tie a sentence to one that the reader has not seen."""
    s, index, word = at.s, at.word, at.s.word[at.word]
    if index in s.quoted:
        return None
    if index in at.line[:5] and index in _opening(s, at.line):
        return UNEXPLAINED
    if s.subtree[index] != [index]:
        return None
    if word in ("also", "then", "later"):
        first = not any(s.tag[i] == "CC" or s.word[i] == "only" for i in at.before)
        loose = s.is_verb(s.head[index]) and (index < s.head[index] or word == "also")
        measured = s.at(index - 1) in (",", "(", *DASHES) or s.has([index - 1], "periods")
        return UNEXPLAINED if first and loose and not measured else None
    set_off = s.at(index - 1) == "," and s.at(index + 1) in (",", ".")
    set_off = set_off and not (s.at(index + 1) == "," and any(map(s.is_clause, at.before)))
    return UNEXPLAINED if set_off and word in ("however", "meanwhile", "though", "too") else None


def _opening(s: Syntax, line: list[int]) -> list[int]:
    taken = 0
    while len(line) - taken > 4:
        rest, first = line[taken:], line[taken]
        phrases = (n for n in (4, 3, 2) if s.at(rest[n - 1] + 1) == ",")
        texts = ((n, " ".join(s.word[i] for i in rest[:n])) for n in phrases)
        size = next((n for n, text in texts if text in guard_list("opening_phrases")), 0)
        lone = s.subtree[first] == [first] and s.relation[first] in _LINKS
        if not (size or (lone and s.listed(first, "openers") and s.is_verb(s.head[first]))):
            break
        taken += size or 1
    return line[:taken] if taken < 6 else []


@rule("alone", never={_TAX + "Hale won a prize.": "Hale won a prize."})
def bare_name(at: Place) -> Finding | None:
    """A surname alone needs the full name before it."""
    s, index, mentions = at.s, at.word, at.mentions
    if s.tag[index] != "NNP" or (whole := s.hyphenated(index))[-1] != index:
        return None
    text, first = s.written(whole), whole[0]
    if s.listed(index, "nationalities") and s.relation[index] in SUBJECTS:
        return wants(tag(at.sentence - 1, "person")) if s.dependents(index, "det") else None
    beside = [i for i in (first - 1, index + 1) if s.at(i) and not s.listed(i, "times")]
    nicknamed = first - 2 in s.quoted and s.parse.tokens[first - 2].text[0].isupper()
    if s.at(first - 1) == "the" or nicknamed or any(_joins_a_name(s, i) for i in beside):
        return None
    person = mentions.person(text, at.sentence) if s.relation[index] in SUBJECTS else None
    if not (person or mentions.is_human(text)) or mentions.is_new(text, at.sentence):
        return None
    if (known := person or mentions.person(text)) and s.at(
        first - 1
    ) in known.full.text.lower().split():
        return None
    again = tuple(i for i in at.before if s.word[i] == s.word[index])
    return Finding(again[:1]) if again else wants(stem(s.word[index]))


def _joins_a_name(s: Syntax, index: int) -> bool:
    opens = index == s.words[0] and not s.tag[index].startswith(("NN", "JJ", "UH", "FW"))
    capital = s.parse.tokens[index].text[0].isupper() and not opens
    return capital or s.word[index] == "&" or (s.tag[index][:3] == "NNP" and index in s.words)


@rule(
    "alone",
    never={
        _TAX + "This is bad for voters.": "This is bad for voters.",
        _TAX + "That idea angered voters.": "That idea angered voters.",
    },
)
def this_or_that(at: Place) -> Finding | None:
    """ "This" and "that" point at something in an earlier line."""
    s, index = at.s, at.word
    if (word := s.word[index]) not in ("this", "that", "these", "those"):
        return None
    head, relation = s.head[index], s.relation[index]
    reported = relation in SUBJECTS and s.relation[head] == "ccomp"
    bare = word == "that" and relation != "det" and (reported or index == at.line[0])
    dated = word == "this" and (s.listed(head, "times") or s.word[head] in ("season", "fall"))
    explained = dated or s.dependents(index, "rcmod", "prep", "vmod")
    return _pointed_at(at) if bare or (s.tag[index] == "DT" and not explained) else None


@rule("alone", never={_TAX + "Most rejected a tax.": "Most rejected a tax."})
def amount_of_what(at: Place) -> Finding | None:
    """ "Some", "both" and "three" as a subject leave out what is counted."""
    s, index = at.s, at.word
    if s.word[index] == "both" and s.tag[s.head[index]] == "NNS" and s.relation[index] == "det":
        return None if any(map(s.conjuncts, [*at.before, s.head[index]])) else _pointed_at(at)
    if s.relation[index] not in SUBJECTS or s.dependents(index, "prep", "rcmod", "vmod"):
        return None
    counted = s.tag[index] in ("CD", "JJ") and not any(s.tag[i] == "NNS" for i in at.before)
    bare = (counted or s.word[index] in _AMOUNTS) and s.word[index] != "old"
    return _pointed_at(at) if bare and s.at(index - 1) != "no" else None


@rule(
    "alone",
    never={
        _TAX + "Another town wants a park.": "Another town wants a park.",
        _TAX + "Voters want a park there.": "Voters want a park there.",
        _TAX + "Voters refused to do so.": "Voters refused to do so.",
    },
)
def pointer(at: Place) -> Finding | None:
    """ "Another", "such", "there" and "do so" point back, unless their line says at what."""
    s, index = at.s, at.word
    word, after = s.word[index], s.at(index + 1)
    if word in ("so", "did", "does", "do"):
        points = index == s.words[-1] or (word == "so" and s.at(index - 1)[:2] in ("do", "di"))
    elif not s.listed(index, "pointers") or s.relation[index] in ("expl", "preconj"):
        points = word in ("after", "before") and after == ","
    elif word in ("such", "instead"):
        points = after not in ("as", "of")
    elif word in ("earlier", "later"):
        dated = after in ("this", "in", "than") or s.listed(s.head[index], "times")
        points = not dated and len(at.before) < 6
    elif word in ("here", "there"):
        points = not any(s.tag[other] == "NNP" for other in at.before)
    else:
        nouns = sum(s.tag[other].startswith("NN") for other in at.before)
        points = nouns < 2 - (word in ("other", "another"))
        points = points and after != "-" and s.at(index - 1) != "each"
    return _pointed_at(at) if points else None


def _pointed_at(at: Place) -> Finding | None:
    s, noun = at.s, at.s.head[at.word]
    if not at.sentence and at.word != at.line[0]:
        return None
    named = s.relation[at.word] in ("det", "amod") and not s.listed(noun, "times")
    return wants(stem(s.word[noun])) if named else UNEXPLAINED


@rule("alone", never={_TAX + "The move angered voters.": "The move angered voters."})
def the_what(at: Place) -> Finding | None:
    """ "The move" or "the pilot" needs its noun, or the news it sums up, in an earlier line."""
    s, index = at.s, at.word
    if not at.sentence or s.tag[index] not in ("NN", "NNS", "CD") or s.word[index] == "old":
        return None
    known = s.listed(index, "familiar_nouns") or s.listed(index, "times")
    if known or not any(s.word[i] == "the" for i in s.dependents(index, "det")):
        return None
    word, modifiers, before = s.word[index], [i for i in s.subtree[index] if i < index], at.before
    named = [i for i in modifiers[1:] if s.parse.tokens[i].text[0].isupper()]
    named = [] if s.listed(index, "person_nouns") and not s.dependents(index, "appos") else named
    telling = named or [i for i in modifiers if s.tag[i] == "JJS" or s.listed(i, "rankings")]
    following = s.dependents(index, *EXPLAINING)
    telling += [i for i in following if s.relation[i] == "appos" or s.at(index + 1) != ","]
    telling += [other for other in before if stem(s.word[other]) == stem(word)]
    if telling:
        return Finding((telling[0],))
    if s.listed(index, "class_nouns") and any(s.tag[other] == "NNP" for other in before):
        return None
    subject = s.relation[index] in SUBJECTS or (s.relation[index] == "poss" and not before[1:])
    described = len(modifiers) >= 2 + 2 * subject and not s.listed(index, "person_nouns")
    if not (subject or s.listed(index, "vague_nouns")) or described:
        return None
    # If the article never introduces the noun, it leans on the news itself: "the pilot".
    if not s.listed(index, "event_nouns") and at.mentions.introduces(word, at.sentence):
        return wants(stem(word))
    unnamed = s.listed(index, "abstract_nouns") or s.listed(index, "class_nouns")
    return wants(stem(word), tag(at.sentence - 1), *[tag(0)] * (not unnamed))


RULES = rules_in(globals())
