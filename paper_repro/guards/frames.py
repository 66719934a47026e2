"""A draft as the ILP sees it: a core that must stay, and units that may go."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from paper_repro.guards.clause import FINITE, Guards, Syntax
from paper_repro.guards.grammar import (
    is_optional_in_the_paper,
    is_statement,
    is_well_parsed,
    keeps_grammar,
)
from paper_repro.guards.meaning import keeps_meaning
from paper_repro.guards.names import Cast, Person
from paper_repro.guards.reading import Reading
from paper_repro.guards.rewrites import Draft, drafts
from paper_repro.guards.standing import offers, read_draft
from paper_repro.lines.cut import Insert, Item
from paper_repro.syntax.parse import ROOT

CORE = -1


@dataclass
class Frame:
    """Each item belongs to a unit, named by its head token. `requires` pairs units."""

    sentence: int
    syntax: Syntax
    items: list[Item]
    units: list[int]
    requires: set[tuple[int, int]]
    needs: list[tuple[int, frozenset[str]]]
    people: dict[int, Person]
    heads: frozenset[int]
    offers: frozenset[str]

    def text(self, item: Item) -> str:
        return item.text if isinstance(item, Insert) else self.syntax.parse.tokens[item].text


def frames(s: Syntax, sentence: int, cast: Cast, guards: Guards, compress: bool) -> Iterator[Frame]:
    if s.parse.failed or not s.words or (guards.grammar and not is_statement(s)):
        return
    repair = guards.rewrites and compress
    doubtful = guards.grammar and not is_well_parsed(s)

    @cache
    def may_go(head: int) -> bool:
        if s.head[head] == ROOT or not compress or doubtful or not s.subtree[head]:
            return False
        sound = keeps_grammar(s, head) if guards.grammar else is_optional_in_the_paper(s, head)
        return sound and (not guards.meaning or keeps_meaning(s, head))

    for draft in drafts(s, guards, cast):
        reading = read_draft(s, draft, sentence, cast, repair) if guards.alone else Reading()
        first = next((index for index in draft.words if index not in reading.dropped), None)
        inverted = first is None or (first != draft.words[0] and s.tag[first] in FINITE)
        if not inverted and (compress or not reading.dropped):
            optional = {index for index in draft.words if may_go(index)}
            chains = _units(s, draft, optional, compress, cast)
            yield from _frame(s, sentence, draft, reading, chains, offers(s, draft, sentence, cast))
        if not compress or doubtful:
            return


def _units(
    s: Syntax, draft: Draft, optional: set[int], compress: bool, cast: Cast
) -> dict[int, list[int]]:
    """For each word, the units that it is in, from the innermost to the core."""
    words = set(draft.words)
    optional = optional - {above for head in draft.heads for above in (head, *s.ancestors(head))}
    chains = {}
    for index in draft.words:
        path = [index, *s.ancestors(index)]
        stop = next((n for n, above in enumerate(path) if above not in words), len(path))
        chains[index] = [above for above in path[:stop] if above in optional] + [CORE]
    for head in optional:
        if s.relation[head] == "conj" and (joiner := s.conjunction(head)) in chains:
            chains[joiner] = chains[head]
    for group in (*s.brackets, *_titles(s, cast)) if compress else ():
        qualifies = group in s.brackets and s.has(sorted(group), "qualifiers")
        if group <= words and group.isdisjoint({*draft.heads, *s.quoted}) and not qualifies:
            outer = max(([u for u in chains[i] if u not in group] for i in group), key=len)
            chains |= {index: [min(group), *outer] for index in group}
    return chains


def _titles(s: Syntax, cast: Cast) -> Iterator[set[int]]:
    """What stands before a full name: "Police spokesman" Tom Hale."""
    for index in s.words:
        if (
            s.relation[index] not in ("nn", "appos", "conj")
            and s.tag[index] == "NNP"
            and (person := cast.person(s.parse.tokens[index].text))
        ):
            start = s.parse.tokens[index].end - len(person.full.text)
            title = {i for i in s.subtree[index] if s.parse.tokens[i].end < start}
            plain = not s.dependents(index, "conj") and all(s.tag[i] != "CC" for i in title)
            if (
                title
                and plain
                and cast.is_human(s.parse.tokens[index].text)
                and s.text.startswith(person.full.text, start)
            ):
                yield title


def _frame(
    s: Syntax,
    sentence: int,
    draft: Draft,
    reading: Reading,
    chains: dict[int, list[int]],
    offered: frozenset[str],
) -> Iterator[Frame]:
    leaning = [(chains[a][0], chains[b][0] if b in chains else None) for a, b in reading.leans_on]
    barred = {chains[index][0] for index in reading.unexplained}
    for _ in leaning:
        gone = {chain[0] for chain in chains.values() if barred.intersection(chain)}
        barred |= {unit for unit, support in leaning if support is None or support in gone}
    if CORE in barred:
        return
    items, units = list[Item](), list[int]()
    for item in draft.items:
        if isinstance(item, Insert):
            items, units = [*items, item], [*units, CORE]
        elif item not in reading.dropped and barred.isdisjoint(chains[item]):
            for each in reading.replaced.get(item, [item]):
                items.append(each)
                units.append(chains[item][0])
    present = set(units)
    requires = {
        (chain[0], next(u for u in chain[1:] if u in present))
        for chain in chains.values()
        if chain[1:] and CORE in present
    }
    requires |= {(unit, support) for unit, support in leaning if support is not None}
    needs = [(chains[index][0], wanted) for index, wanted in reading.needs.items()]
    if CORE in present:
        yield Frame(
            sentence,
            s,
            items,
            units,
            {(a, b) for a, b in requires if a != b and a in present and b in present},
            [(unit, wanted) for unit, wanted in needs if unit in present],
            reading.people,
            draft.heads,
            offered,
        )
