"""The rules applied. Each draft becomes a core that must stay, and units that may go."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from paper_repro.core.cut import Insert, Item
from paper_repro.core.parse import ROOT
from paper_repro.ours.guards import (
    grammar,
    meaning,
    pronouns,
    references,
    repairs,
    sentences,
    standalone,
)
from paper_repro.ours.guards.clause import FINITE, Syntax
from paper_repro.ours.guards.habits import chances
from paper_repro.ours.guards.names import Mentions, Person
from paper_repro.ours.guards.parts import Part, parts
from paper_repro.ours.guards.reading import Finding, Place, is_person, tag
from paper_repro.ours.guards.rewrites import Draft, drafts
from paper_repro.ours.guards.rule import Guards

CORE = -1
_LEARNED = grammar.editors_keep_it
_WRITTEN = [rule for rule in (*meaning.RULES, *grammar.RULES) if rule is not _LEARNED]
_MOST_DRAFTS = 8


class UnclearWord(NamedTuple):
    """A word of this unit is unclear, unless an earlier line holds or offers what is `wanted`."""

    unit: int
    rule: str
    word: int
    wanted: frozenset[str] = frozenset()


@dataclass
class Frame:
    """Each item belongs to a unit: the core, or a key of `parts`. `requires` pairs units.

    Editors use such a draft by `chance`. `barred` has the parts that stay, each with its rule,
    and `repairs` the rule that mended a word.
    """

    sentence: int
    syntax: Syntax
    draft: Draft
    chance: float
    parts: dict[int, Part]
    barred: list[tuple[Part, str]]
    offers: frozenset[str]
    items: list[Item] = field(default_factory=list)
    units: list[int] = field(default_factory=list)
    requires: set[tuple[int, int]] = field(default_factory=set)
    unclear: list[UnclearWord] = field(default_factory=list)
    people: dict[int, Person] = field(default_factory=dict)
    repairs: dict[int, str] = field(default_factory=dict)

    def holder(self, unit: int) -> int:
        """The unit around this one."""
        inner = self.parts[unit].words
        return next((u for u, p in self.parts.items() if u > unit and inner[0] in p.words), CORE)

    def text(self, item: Item) -> str:
        return item.text if isinstance(item, Insert) else self.syntax.parse.tokens[item].text


def frames(
    s: Syntax, sentence: int, mentions: Mentions, guards: Guards, compress: bool
) -> Iterator[Frame]:
    """The whole sentence first. Whether it may be used at all is for `sentences` to say."""
    if s.parse.failed or not s.words:
        return
    doubt = guards.first(sentences.AGAINST_CUTTING, s)
    made = drafts(s, guards, mentions)
    usable, free, barred = [next(made)], list[Part](), list[tuple[Part, str]]()
    if compress and not doubt:
        usable += [d for d in made if not guards.first(standalone.RULES, s, d)][:_MOST_DRAFTS]
    rules = guards.on(_WRITTEN)
    for part in parts(s, mentions) if compress else ():
        name = doubt or next((rule.name for rule in rules if rule.check(s, part)), None)
        barred += [(part, name)] if name else []
        free += [] if name else [part]
    odds = chances(s, mentions, [*free, *usable[1:]])
    free = [part._replace(chance=chance) for part, chance in zip(free, odds, strict=False)]
    barred += [(part, _LEARNED.name) for part in free if guards.first([_LEARNED], s, part)]
    likely = [part for part in free if not guards.first([_LEARNED], s, part)]
    for draft, chance in zip(usable, [1.0, *odds[len(free) :]], strict=True):
        offered = _offers(s, draft, sentence, mentions)
        frame = Frame(sentence, s, draft, chance, _optional(draft, likely), barred, offered)
        _fill(frame, mentions, guards, compress)
        first = frame.items[0] if frame.items else None
        inverted = isinstance(first, int) and first != draft.words[0] and s.tag[first] in FINITE
        if CORE in frame.units and not inverted:
            yield frame


def _optional(draft: Draft, free: list[Part]) -> dict[int, Part]:
    """Smaller parts first. Of two with the same words, the likelier."""
    words = set(draft.words)
    inside = (p for p in free if words.issuperset(p.words) and draft.heads.isdisjoint(p.words))
    distinct = {tuple(p.words): p for p in sorted(inside, key=lambda p: (len(p.words), p.chance))}
    return dict(enumerate(distinct.values()))


def _fill(frame: Frame, mentions: Mentions, guards: Guards, compress: bool) -> None:
    chains = {
        word: [*(unit for unit, part in frame.parts.items() if word in part.words), CORE]
        for word in frame.draft.words
    }
    found, replaced = _read(frame, mentions, guards, compress)
    for item in frame.draft.items:
        for each in [item] if isinstance(item, Insert) else replaced.get(item, [item]):
            frame.items.append(each)
            frame.units.append(CORE if isinstance(item, Insert) else chains[item][0])
    present = {*frame.units, CORE}
    frame.parts = {unit: part for unit, part in frame.parts.items() if unit in present}
    for chain in ([unit for unit in each if unit in present] for each in chains.values()):
        frame.requires.update(zip(chain, chain[1:], strict=False))
    for word, rule, finding in (each for each in found if each[0] not in replaced):
        unit = chains[word][0]
        supports = [chains[i][0] if i in chains else None for i in finding.leans_on]
        if not supports or None in supports:
            frame.unclear.append(UnclearWord(unit, rule, word, finding.wanted))
        frame.requires |= {
            (unit, each) for each in supports if each in present - {unit} and each is not None
        }


def _read(
    frame: Frame, mentions: Mentions, guards: Guards, compress: bool
) -> tuple[list[tuple[int, str, Finding]], dict[int, list[Insert]]]:
    """What the rules find in each word, and what stands in for the words that were mended."""
    found, replaced, line = [], dict[int, list[Insert]](), frame.draft.words
    rules, menders = guards.on((*pronouns.RULES, *references.RULES)), guards.on(repairs.RULES)
    named = set[int]()
    for word in line:
        at = Place(frame.syntax, word, line, named, frame.sentence, mentions)
        for rule in rules:
            if (finding := rule.check(at)) is None:
                continue
            found.append((word, rule.name, finding))
            for mender in menders if compress and not finding.leans_on else ():
                if (repair := mender.check(at, rule.name)) is not None:
                    replaced |= {gone: [] for gone in repair.dropped} | {word: repair.inserts(word)}
                    frame.repairs[word] = mender.name
                    if repair.person:
                        frame.people[word] = repair.person
                        named.add(word)
    return found, replaced


def _offers(s: Syntax, draft: Draft, sentence: int, mentions: Mentions) -> frozenset[str]:
    """What a highlight from this draft lets the next one refer to."""
    verb = min(filter(s.is_verb, draft.heads), key=lambda v: len(s.ancestors(v)), default=None)
    root = s.children[ROOT][0]
    if verb is None or (verb != root and s.head[verb] != root) or s.relation[verb] == "advcl":
        return frozenset()
    kinds, subject = ["news"], s.subject(verb)
    if subject is not None:
        people = [i for i in draft.words if s.relation[i] not in ("nn", "appos")]
        if s.word[subject] in ("he", "she") or [i for i in people if is_person(s, i, mentions)] == [
            subject
        ]:
            kinds.append("person")
        elif s.tag[subject] in ("NNS", "NNPS") or s.conjuncts(subject):
            kinds += ["plural"] * (not s.listed(verb, "reporting"))
    return frozenset(tag(sentence, kind) for kind in kinds)
