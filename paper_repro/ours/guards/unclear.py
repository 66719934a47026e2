"""The words of a sentence that need an introduction, and those that a rule can mend."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from paper_repro.core.parse import ROOT
from paper_repro.core.words import stem
from paper_repro.ours.guards import pronouns, references, repairs
from paper_repro.ours.guards.clause import SUBJECTS, Syntax
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.reading import Finding, Place, is_person, tag
from paper_repro.ours.guards.repairs import Repair
from paper_repro.ours.guards.rule import Guards

_PRONOUNS = ("he-or-she", "it-or-they", "the-aged")


class UnclearWord(NamedTuple):
    """It is clear if an earlier line offers something `wanted`.

    With an `antecedent`, a reader takes its meaning from the line above, which must offer that.
    """

    rule: str
    word: int
    wanted: frozenset[str] = frozenset()
    antecedent: str = ""


class References:
    """What the rules find in the whole sentence. Each cut then asks about the words it keeps."""

    def __init__(
        self, s: Syntax, sentence: int, mentions: Mentions, guards: Guards, *, mend: bool = True
    ) -> None:
        self._s, self._sentence, self._mentions = s, sentence, mentions
        self._found: list[tuple[int, str, Finding]] = []
        self.repairs: dict[int, tuple[str, Repair]] = {}
        menders, named = guards.on(repairs.RULES if mend else ()), set[int]()
        rules = guards.on((*pronouns.RULES, *references.RULES))
        self._asks_for_names = references.bare_name in rules
        for word in s.words:
            at = Place(s, word, s.words, named, sentence, mentions)
            for rule in rules:
                if (finding := rule.check(at)) is None:
                    continue
                self._found.append((word, rule.name, finding))
                for mender in () if finding.leans_on else menders:
                    if (repair := mender.check(at, rule.name)) is not None:
                        self.repairs[word] = mender.name, repair
                        named.update([word] if repair.person else [])

    def unclear(self, kept: Collection[int]) -> Iterator[UnclearWord]:
        s = self._s
        for word, rule, (leans_on, wanted) in self._found:
            if word not in kept or word in self.repairs:
                continue
            if not leans_on:
                yield UnclearWord(rule, word, wanted, self._antecedent(rule, word))
            elif any(each not in kept for each in leans_on):
                # No line gives back the very person that a cut took from beside a pronoun.
                named = frozenset([] if rule in _PRONOUNS else [stem(s.word[word])])
                yield UnclearWord(rule, word, named, "lost" if rule in _PRONOUNS else "")
        for word in kept if self._asks_for_names else ():
            halved = word - 1 in s.dependents(word, "nn") and word - 1 not in kept
            if halved and s.tag[word] == "NNP" and self._mentions.is_human(s.written([word])):
                yield UnclearWord("bare-name", word, frozenset([stem(s.word[word])]))

    def offers(self, kept: Collection[int]) -> set[str]:
        """What a line with these words lets the next one refer to."""
        s, root = self._s, self._s.children[ROOT][0]
        verb = next((v for v in (root, *s.dependents(root, "ccomp", "conj")) if v in kept), root)
        subject = s.subject(verb)
        kinds = ["news", "whole"] if len(kept) == len(s.words) else ["news"]
        people = [i for i in s.words if s.relation[i] not in ("nn", "appos") and self._is_person(i)]
        if subject is not None and subject in kept:
            if s.word[subject] in ("he", "she") or people == [subject]:
                kinds.append("person")
            elif s.tag[subject] in ("NNS", "NNPS") or s.conjuncts(subject):
                kinds.append("plural")
            # A cut could take the very one who is meant, and leave another.
            lost = [i for i in s.words if i not in kept and s.relation[i] not in ("nn", "appos")]
            if not any(i in people for i in lost):
                kinds.append("every person")
            if not any(
                s.tag[i] in ("NNS", "NNP", "NNPS") and not s.has([i], "times") for i in lost
            ):
                kinds.append("every name and plural")
        return {tag(self._sentence, kind) for kind in kinds}

    def _is_person(self, word: int) -> bool:
        return self._s.tag[word][:2] == "NN" and is_person(self._s, word, self._mentions)

    def _antecedent(self, rule: str, word: int) -> str:
        s, above = self._s, self._sentence - 1
        country = rule == "the-what" and s.word[word] in ("country", "nation")
        if not self._sentence:
            return ""
        if rule in ("he-or-she", "the-aged"):
            return tag(above, "every person")
        if (rule == "it-or-they" or country) and s.relation[word] in (*SUBJECTS, "poss"):
            return tag(above, "every name and plural")
        if rule == "it-or-they" and word == s.words[-1] and s.word[word] == "it":
            return tag(above, "whole")  # "Hale denies it" means all that was said.
        return ""
