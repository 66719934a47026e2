"""The lines that a sentence can give: the cutter proposes, and the rules check."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from paper_repro.core.cut import Insert, Item, cut
from paper_repro.core.highlight import Explanation, Highlight, Limits
from paper_repro.core.parse import ROOT
from paper_repro.core.story import Story
from paper_repro.core.words import count_words, stems_of
from paper_repro.ours.cutter import MUCH_DOUBT, Cut, propose
from paper_repro.ours.guards import joints, meaning
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.focus import covers
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.rule import Guards
from paper_repro.ours.guards.unclear import References, UnclearWord

_SAFEST_FEW = 8
_MENDED_AWAY = 12  # The characters of a "Meanwhile, ".


@dataclass(eq=False)
class Candidate:
    """`doubt` is its cut's. `held` has the rule that vetoed the loss of a word.

    `briefing` sets `leads` and `harm`.
    """

    sentence: int
    syntax: Syntax
    references: References
    kept: frozenset[int]
    items: list[Item]
    line: Highlight
    doubt: float
    held: dict[int, str]
    unclear: list[UnclearWord]
    leads: bool = False
    harm: float = 0.0

    @cached_property
    def words(self) -> int:
        return count_words(self.line.text)

    @cached_property
    def offers(self) -> set[str]:
        """Its stems, and what the next line may refer to."""
        return {*stems_of(self.line.text), *self.references.offers(self.kept)}


def candidates(
    story: Story,
    sentence: int,
    s: Syntax,
    mentions: Mentions,
    told: frozenset[str] | None,
    limits: Limits,
    guards: Guards,
    most_doubt: float = MUCH_DOUBT,
) -> list[Candidate]:
    """The safest few cuts that pass and fit, and then ever shorter ones.

    `told` has the stems of the main news, or is None for the sentence that tells it.
    """
    references = References(s, sentence, mentions, guards, mend=limits.compress)
    cuts = propose(s.text, s.given, told) if limits.compress and not s.parse.failed else []
    cuts = cuts or [Cut(tuple(s.words), len(s.words), 0.0)]
    found, held, uncovered = list[Candidate](), dict[int, str](), list(limits.focus)
    for tokens, words, doubt in takewhile(lambda each: each.doubt <= most_doubt, cuts):
        text = " ".join(s.word[token] for token in tokens)
        wanted = len(found) < _SAFEST_FEW or all(words < each.words for each in found)
        if not (wanted or any(covers(text, word) for word in uncovered)):
            continue
        if limits.max_chars and len(text) > limits.max_chars + len(tokens) - words + _MENDED_AWAY:
            continue
        if vetoes := dict(objections(s, kept := frozenset(tokens), guards)):
            held |= vetoes
            continue
        items = _mended(tokens, references)
        line = cut(story.sentences[sentence], s.parse, items)
        if items and limits.allow([line]):
            unclear = list(references.unclear(kept))
            found.append(
                Candidate(sentence, s, references, kept, items, line, doubt, held, unclear)
            )
            uncovered = [word for word in uncovered if not covers(line.text, word)]
    return found


def objections(s: Syntax, kept: frozenset[int], guards: Guards) -> Iterator[tuple[int, str]]:
    """Each word that a rule would keep, with the rule's name."""
    shortened = meaning.Shortened(s, kept)
    for rule in guards.on(meaning.RULES + joints.RULES) if shortened.lost else ():
        yield from ((word, rule.name) for word in rule.check(s, shortened))


def print_lines(
    story: Story, chosen: Sequence[Candidate], why: Callable[[Candidate], str]
) -> list[Highlight]:
    """A candidate has every name in full. Only the first mention needs to be."""
    lines: list[Highlight] = []
    for each in chosen:
        items = _with_short_names(each, " ".join(line.text for line in lines))
        line = cut(story.sentences[each.sentence], each.syntax.parse, items)
        explanation = _explain(each, items, why(each))
        lines.append(replace(line, rewritten=bool(explanation.rewrites), explanation=explanation))
    return lines


def _mended(tokens: Sequence[int], references: References) -> list[Item]:
    mended = {word: repair for word, (_, repair) in references.repairs.items() if word in tokens}
    gone = {word for repair in mended.values() for word in repair.dropped}
    return [
        item
        for word in tokens
        if word not in gone
        for item in (mended[word].inserts(word) if word in mended else [word])
    ]


def _with_short_names(candidate: Candidate, told: str) -> list[Item]:
    shortened, tokens = list[Item](), candidate.syntax.parse.tokens
    for item in candidate.items:
        if isinstance(item, Insert):
            person = candidate.references.repairs[item.replaces][1].person
            if person and item.text.endswith(person.full.text) and person.full.text in told:
                same = tokens[item.replaces].text == person.full.text.split()[-1]
                item = item.replaces if same else Insert(*person.short, item.replaces)
        shortened.append(item)
        told += " " + (item.text if isinstance(item, Insert) else tokens[item].text)
    return shortened


def _explain(candidate: Candidate, items: Sequence[Item], why: str) -> Explanation:
    s, repairs = candidate.syntax, candidate.references.repairs
    rewrites = [repairs[item.replaces][0] for item in items if isinstance(item, Insert)]
    if candidate.kept.isdisjoint(s.children[ROOT]):
        rewrites.append("freed-clause")
    held = sorted(each for each in candidate.held.items() if each[0] in candidate.kept)
    kept = tuple((s.written(s.hyphenated(word)), rule) for word, rule in held)
    return Explanation(why, (), kept, tuple(dict.fromkeys(rewrites)))
