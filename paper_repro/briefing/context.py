"""Further words that need an introduction. The guards bar none of them, so here they only cost."""

from paper_repro.guards.frames import Doubt, Frame
from paper_repro.guards.names import Cast
from paper_repro.words import stem


def unintroduced(frame: Frame, cast: Cast) -> list[Doubt]:
    """Each definite noun and bare name that an earlier sentence of the article brought in."""
    s, found = frame.syntax, {}
    doubted = {doubt.word for doubt in frame.doubts}
    for item, unit in zip(frame.items, frame.units, strict=True):
        word = item if isinstance(item, int) else item.replaces
        if word is None or word in doubted or s.listed(word, "times"):
            continue
        if person := frame.people.get(word):
            if person.introduced == person.full:
                name = stem(person.full.text.split()[-1].lower())
                found[name] = Doubt(unit, "stranger", word, frozenset([name]))
        elif s.tag[word].startswith("NN") and s.relation[word] not in ("nn", "appos"):
            definite = any(s.word[i] == "the" for i in s.dependents(word, "det"))
            text, named = s.parse.tokens[word].text, s.tag[word].startswith("NNP")
            known = s.listed(word, "familiar_nouns") or s.listed(word, "countries")
            told = known or s.dependents(word, "appos") or cast.is_new(text, frame.sentence)
            if (definite or named) and not told:
                rule, name = "known-name" if named else "known-noun", stem(s.word[word])
                found[name] = Doubt(unit, rule, word, frozenset([name]))
    return list(found.values())
