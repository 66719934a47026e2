"""Rules that mend a word which another rule found unexplained, with the article's own words."""

from typing import NamedTuple

from paper_repro.guards.clause import SUBJECTS
from paper_repro.guards.names import Name, Person
from paper_repro.guards.reading import Place
from paper_repro.guards.references import EXPLAINING
from paper_repro.guards.rule import rule, rules_in
from paper_repro.lines.cut import Insert

_NORA = "Nora Whitlock said schools need money. "


class Repair(NamedTuple):
    """`names` stand in for the word, and the words of `dropped` go with it."""

    names: tuple[Name, ...] = ()
    dropped: tuple[int, ...] = ()
    person: Person | None = None

    def inserts(self, word: int) -> list[Insert]:
        return [Insert(*name, word) for name in self.names]


@rule("alone", gives={"Voters met. But voters rejected a tax.": "Voters rejected a tax."})
def drop_connective(at: Place, found: str) -> Repair | None:
    """A word that only ties the sentence to the one before goes."""
    return Repair() if found == "connective" else None


@rule(
    "rewrites",
    gives={
        _NORA + "She won a prize.": "Nora Whitlock won a prize.",
        "Nora Whitlock said the town's bus is old. Her plan won.": "Nora Whitlock's plan won.",
    },
)
def name_for_pronoun(at: Place, found: str) -> Repair | None:
    """The name replaces "he" or "she" where nobody else can be meant."""
    s, index = at.s, at.word
    # "She's" is no possessive.
    if found != "he-or-she" or index in s.quoted or s.at(index + 1)[:1] in ("'", "’"):
        return None
    if any(s.relation[i] in SUBJECTS and s.tag[i] == "NN" for i in at.before):
        return None  # "The heir had cash with him."
    person = at.cast.referent(at.sentence, s.parse.tokens[index].start, s.word[index])
    mark = at.cast.possessive() if s.tag[index] == "PRP$" else None
    if person is None or (s.tag[index] == "PRP$" and mark is None) or _is_in_the_line(at, person):
        return None
    return Repair((person.introduced, mark) if mark else (person.introduced,), (), person)


@rule("rewrites", gives={_NORA + "The 30-year-old won a prize.": "Nora Whitlock won a prize."})
def name_for_age(at: Place, found: str) -> Repair | None:
    """The name replaces "the 30-year-old" likewise."""
    s, index = at.s, at.word
    if found != "the-aged" or s.relation[index] not in SUBJECTS or index in s.quoted:
        return None
    person = at.cast.referent(at.sentence, s.parse.tokens[index - 5].start, "")
    if not person or s.subtree[index][-1] != index or _is_in_the_line(at, person):
        return None
    return Repair((person.introduced,), tuple(range(index - 5, index)), person)


@rule("rewrites", gives={_NORA + "Whitlock won a prize.": "Nora Whitlock won a prize."})
def full_name(at: Place, found: str) -> Repair | None:
    """A first mention has the full name, if only one person has that surname."""
    if found != "bare-name" or at.word in at.s.quoted:
        return None
    text = at.s.written(whole := at.s.hyphenated(at.word))
    person = at.cast.person(text, at.sentence)
    if not person or not person.full.text.endswith(text):
        return None
    described = at.s.dependents(at.word, "appos", "nn", "amod") and len(whole) == 1
    name = person.full if described else person.introduced
    shared = at.cast.has_namesake(person, at.sentence)
    return None if shared else Repair((name,), tuple(whole[:-1]), person)


@rule("rewrites", gives={"Floods hit Kenya. The nation lost 40 bridges.": "Kenya lost 40 bridges."})
def name_for_country(at: Place, found: str) -> Repair | None:
    """The article's only country replaces "the nation"."""
    s, index = at.s, at.word
    if found != "the-what" or s.word[index] not in ("country", "nation") or index in s.quoted:
        return None
    name = at.cast.country(at.sentence)
    if not name or name.text.lower() in s.word or s.dependents(index, *EXPLAINING):
        return None
    return Repair((name,), (index - 1,)) if s.at(index - 1) == "the" else None


def _is_in_the_line(at: Place, person: Person) -> bool:
    """A name is never put in beside itself."""
    names = set(person.full.text.split())
    return bool(at.named) or any(
        at.s.written(at.s.hyphenated(i)) in names for i in at.line if at.s.tag[i] == "NNP"
    )


RULES = rules_in(globals())
