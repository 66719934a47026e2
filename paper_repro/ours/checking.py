"""Checks a line that an editor typed, by the rules that check the cutter's."""

from typing import Any, NamedTuple

from paper_repro.core.cut import whole
from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.core.words import content_stems, stem, stems_of, words
from paper_repro.ours.alignment import align
from paper_repro.ours.candidates import objections
from paper_repro.ours.guards import meaning
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.rule import Guards
from paper_repro.ours.guards.sentences import other_voice
from paper_repro.ours.guards.sources import names_source
from paper_repro.parsing.parsers import parse_all

CANNOT_SEE = (
    "The check compares the line with one sentence. It cannot see grammar, a change of word order, "
    "facts joined from several sentences, or whether the article is true."
)
_FREE_WORDS = ("a", "an", "the", "is", "are", "was", "were")


class Broken(NamedTuple):
    """A rule, its reason, and the words of the sentence that the line would need."""

    rule: str
    reason: str
    words: tuple[str, ...] = ()


class Check(NamedTuple):
    """`sentence` is the one most like the line, if any is.

    `missing` are the line's words that the article lacks, and `borrowed` those that it has only
    in other sentences.
    """

    line: str
    sentence: str | None
    missing: tuple[str, ...]
    borrowed: tuple[str, ...]
    broken: tuple[Broken, ...]
    cannot_see: str = CANNOT_SEE

    @property
    def passed(self) -> bool:
        return bool(self.sentence) and not (self.missing or self.borrowed or self.broken)

    def to_dict(self) -> dict[str, Any]:
        broken = [each._asdict() for each in self.broken]
        return self._asdict() | {"broken": broken, "passed": self.passed}

    def __str__(self) -> str:
        notes = [f"Its sentence: {self.sentence}" if self.sentence else "No sentence is like it."]
        for label, own in (("the article", self.missing), ("that sentence", self.borrowed)):
            if own:
                notes.append(f"Not in {label}: {', '.join(own)}")
        for rule, reason, lacking in self.broken:
            lacks = f" The line lacks: {', '.join(lacking)}" if lacking else ""
            notes.append(f"Breaks {rule}: {reason}{lacks}")
        verdict = "No fault found" if self.passed else "Look again"
        return "\n    ".join([f"{verdict}: {self.line}", *notes, self.cannot_see])


def check_line(story: Story, line: str, parser: Parser) -> Check:
    typed, anywhere = stems_of(line), set(stems_of(f"{story.title or ''} {story.text}"))
    own = [word for word in dict.fromkeys(words(line)) if word not in _FREE_WORDS]
    missing = tuple(word for word in own if stem(word) not in anywhere)
    wanted = set(content_stems(line))
    shared = [len(wanted & set(content_stems(each.text))) for each in story.sentences]
    if not max(shared):
        return Check(line, None, missing, (), ())
    index = shared.index(max(shared))
    sentence = story.sentences[index]
    held = set(stems_of(sentence.text))
    borrowed = tuple(word for word in own if stem(word) in anywhere - held)
    s = Syntax(sentence.text, *parse_all(parser, [sentence.text]))
    pieces = [(token, each) for token in s.words for each in stems_of(s.word[token])]
    if "n" in (each for _, each in pieces):  # The parser splits "didn't" before its "n".
        typed = stems_of(line.replace("n't", " n't").replace("n’t", " n’t"))
    kept = {pieces[place][0] for place in align(typed, [each for _, each in pieces]).values()}
    kept |= {token for token in s.words if not stems_of(s.word[token]) and s.word[token] in line}
    needed: dict[str, list[str]] = {}
    for word, rule in objections(s, frozenset(kept), Guards(grammar=False)):
        if not set(stems_of(s.word[word])) <= set(typed) or rule == meaning.who_did_what.name:
            needed.setdefault(rule, []).append(s.written(s.hyphenated(word)))
    broken = [
        Broken(rule.name, rule.reason, tuple(dict.fromkeys(needed[rule.name])))
        for rule in meaning.RULES
        if rule.name in needed
    ]
    if other_voice.check(story, index) and not names_source(s, sorted(kept)):
        broken.append(Broken(other_voice.name, other_voice.reason))
    return Check(line, whole(sentence).text, missing, borrowed, tuple(broken))
