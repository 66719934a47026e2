"""From the units that an ILP chose to highlights, each with its explanation."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from paper_repro.core.cut import Insert, Item, cut, whole
from paper_repro.core.highlight import Explanation, Highlight, Limits, Outcome
from paper_repro.core.story import Story
from paper_repro.ours.guards.constraints import Key
from paper_repro.ours.guards.frames import CORE, Frame
from paper_repro.ours.guards.meaning import qualifier
from paper_repro.ours.guards.repairs import drop_connective
from paper_repro.ours.guards.sentences import doubtful_parse
from paper_repro.reading.voice import Voice, voice_of

_LEANS_BACK = re.compile(r"(?i)\b(s?he|they|him|his|her|their)\b")
_OBVIOUS = ("needed-part", "linking-word")


def print_lines(
    story: Story,
    frames: Sequence[Frame],
    chosen: set[Key],
    why: Callable[[Frame, str], str],
    *,
    linked: bool = False,
) -> list[Highlight]:
    """`why` gives the system's reason for a frame and its printed line.

    If `linked`, a line that follows its own neighbour keeps its "But".
    """
    lines, last = list[Highlight](), None
    for f, frame in enumerate(frames):
        if (f, CORE) in chosen:
            units = zip(frame.items, frame.units, strict=True)
            kept = [item for item, unit in units if (f, unit) in chosen]
            if linked and last == frame.sentence - 1 and not frame.draft.rule:
                kept = _with_connectives(frame, kept)
            last = frame.sentence
            items = _shorten_names(frame, kept, " ".join(line.text for line in lines))
            line = cut(story.sentences[frame.sentence], frame.syntax.parse, items)
            explanation = _explain(frame, items, why(frame, line.text))
            lines.append(
                replace(line, rewritten=bool(explanation.rewrites), explanation=explanation)
            )
    return lines


def last_resort(story: Story, limits: Limits) -> Outcome:
    """For a story that gave no line."""
    if limits.on_length:
        return Outcome(
            [], ["No highlight that keeps its meaning and stands alone fits the limits."]
        )
    for index, sentence in enumerate(story.sentences[:10]):
        leans = index and _LEANS_BACK.search(sentence.text)
        if voice_of(story, index) == Voice.OWN and not leans:
            said = "No safe highlight was found, so this is an opening sentence, uncut."
            return Outcome([whole(sentence)], [said], {"fallback": 1})
    return Outcome([], ["No safe highlight was found."])


def _with_connectives(frame: Frame, items: list[Item]) -> list[Item]:
    s, dropped = (
        frame.syntax,
        [w for w, rule in frame.repairs.items() if rule == drop_connective.name],
    )
    back = [word for word in dropped if s.head[word] in (*items, *dropped)]
    return sorted([*items, *back], key=lambda i: i if isinstance(i, int) else i.replaces or 0)


def _shorten_names(frame: Frame, items: list[Item], told: str) -> list[Item]:
    """The ILP counts every name in full. Only its first mention needs to be."""
    shortened: list[Item] = []
    for item in items:
        if isinstance(item, Insert) and item.replaces is not None:
            person = frame.people.get(item.replaces)
            if person and item.text.endswith(person.full.text) and person.full.text in told:
                word = frame.syntax.parse.tokens[item.replaces].text
                same = word == person.full.text.split()[-1]
                item = item.replaces if same else Insert(*person.short, item.replaces)
        shortened.append(item)
        told += " " + frame.text(item)
    return shortened


def _explain(frame: Frame, items: Sequence[Item], why: str) -> Explanation:
    replaced = [item.replaces for item in items if isinstance(item, Insert)]
    rewrites = [frame.draft.rule, *(frame.repairs[i] for i in replaced if i is not None)]
    words, kept = {*items, *replaced}, list[tuple[str, str]]()
    for part, rule in sorted(frame.barred, key=lambda each: -len(each[0].words)):
        inside = words.issuperset(part.words) and frame.draft.heads.isdisjoint(part.words)
        if rule == doubtful_parse.name:
            kept = [(frame.syntax.written(frame.syntax.words), rule)]
        elif inside and rule not in _OBVIOUS and (len(part.words) > 2 or rule == qualifier.name):
            kept.append((frame.syntax.written(part.words), rule))
            words.difference_update(part.words)
    kept.sort(key=lambda each: frame.syntax.text.find(each[0]))
    return Explanation(why, (), tuple(kept), tuple(dict.fromkeys(filter(None, rewrites))))
