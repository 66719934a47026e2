"""Further words that need an introduction. The guards bar none of them, so here they only cost."""

from paper_repro.core.words import stem
from paper_repro.ours.guards.frames import Frame, UnclearWord
from paper_repro.ours.guards.names import Mentions


def unintroduced(frame: Frame, mentions: Mentions) -> list[UnclearWord]:
    """Each definite noun and bare name that an earlier sentence of the article brought in."""
    s, found = frame.syntax, {}
    flagged = {each.word for each in frame.unclear}
    for item, unit in zip(frame.items, frame.units, strict=True):
        word = item if isinstance(item, int) else item.replaces
        if word is None or word in flagged or s.listed(word, "times"):
            continue
        if person := frame.people.get(word):
            if person.introduced == person.full:
                name = stem(person.full.text.split()[-1].lower())
                found[name] = UnclearWord(unit, "stranger", word, frozenset([name]))
        elif s.tag[word].startswith("NN") and s.relation[word] not in ("nn", "appos"):
            definite = any(s.word[i] == "the" for i in s.dependents(word, "det"))
            text, named = s.parse.tokens[word].text, s.tag[word].startswith("NNP")
            known = s.listed(word, "familiar_nouns") or s.listed(word, "countries")
            told = known or s.dependents(word, "appos") or mentions.is_new(text, frame.sentence)
            if (definite or named) and not told:
                rule, name = "known-name" if named else "known-noun", stem(s.word[word])
                found[name] = UnclearWord(unit, rule, word, frozenset([name]))
    return list(found.values())
