"""Rules that mend a word which another rule found unexplained, with the article's own words."""

from typing import NamedTuple

from paper_repro.core.cut import Insert
from paper_repro.ours.guards.names import Name, Person
from paper_repro.ours.guards.reading import Place
from paper_repro.ours.guards.rule import rule, rules_in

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


@rule("rewrites", gives={_NORA + "Whitlock won a prize.": "Nora Whitlock won a prize."})
def full_name(at: Place, found: str) -> Repair | None:
    """A first mention has the full name, if only one person has that surname."""
    if found != "bare-name" or at.word in at.s.quoted:
        return None
    text = at.s.written(whole := at.s.hyphenated(at.word))
    person = at.mentions.person(text, at.sentence)
    if not person or not person.full.text.endswith(text):
        return None
    described = at.s.dependents(at.word, "appos", "nn", "amod") and len(whole) == 1
    name = person.full if described else person.introduced
    unsure = at.mentions.has_namesake(person, at.sentence) or at.mentions.stood_alone_first(person)
    return None if unsure else Repair((name,), tuple(whole[:-1]), person)


RULES = rules_in(globals())
