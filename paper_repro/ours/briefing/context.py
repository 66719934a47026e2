"""Further words that need an introduction. The guards bar none of them, so here they only cost."""

from paper_repro.core.words import stem
from paper_repro.ours.candidates import Candidate
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.unclear import UnclearWord


def unintroduced(candidate: Candidate, mentions: Mentions) -> list[UnclearWord]:
    """Each definite noun and bare name that an earlier sentence of the article brought in."""
    s, kept, found = candidate.syntax, candidate.kept, {}
    flagged, repairs = {each.word for each in candidate.unclear}, candidate.references.repairs
    for word in sorted(kept - flagged):
        if word in repairs and (person := repairs[word][1].person):
            if person.introduced == person.full:
                name = stem(person.full.text.split()[-1].lower())
                found[name] = UnclearWord("stranger", word, frozenset([name]))
        elif s.tag[word].startswith("NN") and s.relation[word] not in ("nn", "appos"):
            definite = any(s.word[i] == "the" for i in s.dependents(word, "det"))
            text, named = s.parse.tokens[word].text, s.tag[word].startswith("NNP")
            known = any(s.listed(word, name) for name in ("familiar_nouns", "countries", "times"))
            described = not kept.isdisjoint(s.dependents(word, "appos"))
            told = known or described or mentions.is_new(text, candidate.sentence)
            if (definite or named) and not told:
                rule, name = "known-name" if named else "known-noun", stem(s.word[word])
                found[name] = UnclearWord(rule, word, frozenset([name]))
    return list(found.values())
