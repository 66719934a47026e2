"""The learned chance that a cut is harmless, or that a rewrite is wanted.

An edit to the features needs `make train`.
"""

import math
from collections.abc import Sequence
from functools import cache

from paper_repro.core.files import WEIGHTS, read_json
from paper_repro.core.words import content_stems, stem
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.parts import Part
from paper_repro.ours.guards.rewrites import Draft
from paper_repro.ours.network import Network, chance, read_network

HABITS = WEIGHTS / "habits.json"
JUDGED = {"judged": 1.0}
"""Marks the question "is it harmless?". Without it, the question is "did an editor do it?"."""
# Editors leave a short sentence alone, so each is judged as if it were this long.
_NEEDS_CUTTING = 32
# Cuts that editors make less often were not judged, so there the editors' figure stands.
_LEAST_JUDGED = 0.1


def chances(s: Syntax, mentions: Mentions, options: Sequence[Part | Draft]) -> list[float]:
    rows = [features(s, mentions, each) for each in options]
    long = _length(max(_NEEDS_CUTTING, len(s.words)))
    made, harmless = (chance(_network()([row | asked for row in rows])) for asked in (long, JUDGED))
    return [
        float(safe if isinstance(each, Part) and often >= _LEAST_JUDGED else often)
        for each, often, safe in zip(options, made, harmless, strict=True)
    ]


def _length(words: int) -> dict[str, float]:
    return {"length": 3 * math.log(words / 28)}


@cache
def _network() -> Network:
    return read_network(read_json(HABITS, "habits"))


def features(s: Syntax, mentions: Mentions, option: Part | Draft) -> dict[str, float]:
    if isinstance(option, Part):
        lost, named = option.words, _describe_part(s, option)
    else:
        kept = set(option.words)
        lost, named = [i for i in s.words if i not in kept], _describe_draft(s, option)
    if not lost:
        return dict.fromkeys(named, 1.0)
    first, last = lost[0], lost[-1]
    named += [f"opens {s.word[first]}", f"opens {s.tag[first]}", f"ends {s.tag[last]}"]
    named += [f"follows {s.at(first - 1)}", f"precedes {s.at(last + 1)}"]
    named += [f"follows {s.tag[first - 1]}", f"precedes {s.tag[min(last + 1, len(s.tag) - 1)]}"]
    named += ["starts"] * (first == s.words[0]) + ["ends"] * (last == s.words[-1])
    named += ["quoted"] * (first in s.quoted) + ["timed"] * s.has(lost, "network_times")
    named += [f"size {min(len(lost), 4)}", *(f"holds {s.tag[index]}" for index in lost)]
    named += ["in the opening sentence"] * mentions.is_introduced_by("", s.text)
    capitals = [s.parse.tokens[i].text for i in lost if s.tag[i].startswith("NNP")]
    named += ["brings in a name"] * any(
        mentions.is_introduced_by(name, s.text) for name in capitals
    )
    if isinstance(option, Part) and mentions.is_introduced_by(
        s.parse.tokens[option.above].text, s.text
    ):
        named += [f"{option.kind} of a new {s.tag[option.above]}"]
    counts = [
        math.log(mentions.mentions(w)) for w in content_stems(" ".join(s.word[i] for i in lost))
    ]
    return (
        dict.fromkeys(named, 1.0)
        | {f"holds {stem(s.word[index])}": 1 / math.sqrt(1 + len(lost)) for index in lost}
        | _length(len(s.words))
        | {
            "size": math.log(len(lost)) - 1,
            "share": 3 * len(lost) / len(s.words),
            "little left": max(0, 14 - len(s.words) + len(lost)) / 5,
            "place": 2 * first / len(s.word) - 1,
            "words before": math.log1p(first) - 2.5,
            "recurs most": max(counts, default=0),
            "recurs": sum(counts) / (len(counts) or 1),
        }
    )


def _describe_part(s: Syntax, part: Part) -> list[str]:
    kind, head, above = part[:3]
    word, governor, side = s.word[head], stem(s.word[above]), "<>"[head > above]
    named = [kind, f"{kind} {stem(word)}", f"{kind} {s.tag[head]}", f"{kind} {side}"]
    named += [f"{kind} of {s.tag[above]}", f"{kind} of {s.relation[above]}", f"of {governor}"]
    named += [f"{kind} set off {s.is_set_off(head)}", f"depth {min(len(s.ancestors(head)), 6)}"]
    named += [f"beside {s.relation[i]}" for i in s.children[above] if i != head]
    named += [f"over {s.relation[i]}" for i in s.children[head]]
    named += [f"{kind} touches"] * (above in (part.words[0] - 1, part.words[-1] + 1))
    named += [f"{kind} only"] * all(
        i == head or i < above for i in s.children[above] if i in s.words
    )
    named += ["in the source"] * s.listed(above, "network_reporting")
    named += ["in the speaker"] * s.listed(s.head[above], "network_reporting")
    named += [
        f"{kind} {word} set off {s.is_set_off(head)}",
        f"{kind} opens {s.word[part.words[0]]}",
    ]
    named += [f"{kind} of {s.tag[above]} with {s.word[i]}" for i in s.dependents(above, "det")]
    if kind == "prep":
        named += [f"{governor} {word}", f"{s.tag[above]} {word}"]
        for noun in s.dependents(head, "pobj", "pcomp"):
            named += [f"object {stem(s.word[noun])}", f"{word} {s.tag[noun]}"]
    return named


def _describe_draft(s: Syntax, draft: Draft) -> list[str]:
    named = ["draft", f"draft {draft.rule}", f"draft of {min(len(draft.heads), 3)} heads"]
    named += [f"draft's head {s.relation[head]}" for head in draft.heads]
    return [*named, f"draft opens {s.tag[draft.words[0]]}"]
