"""Fits `briefing`'s choice of sentences."""

import math
from collections import Counter
from collections.abc import Sequence

from paper_repro.core.story import Story
from paper_repro.core.words import content_stems
from paper_repro.ours.briefing.features import READ_SENTENCES, Sentences
from paper_repro.ours.briefing.model import JUDGED, BriefingModel, Editors
from paper_repro.ours.network import Features, Network, fit_network
from paper_repro.ours.training.labels import Judged, Labelled

Examples = list[tuple[Features, bool]]
_RAREST = 12
_LEAST_SHARED = 0.35


def train_editors(stories: Sequence[Story]) -> Editors:
    held = (" ".join(s.text for s in story.sentences[:READ_SENTENCES]) for story in stories)
    counts = Counter(stem for text in held for stem in set(content_stems(text)))
    rarity = {
        stem: round(math.log(len(stories) / n), 1)
        for stem, n in sorted(counts.items())
        if n >= _RAREST
    }
    rows, drawn, first = list[Features](), list[bool](), list[bool]()
    for story in stories:
        sentences = Sentences(story, rarity)
        sources = [_source(sentences, line) for line in story.references[0]]
        for index in range(len(sentences.rows)):
            rows.append(sentences.with_words(index))
            drawn.append(index in sources)
            first.append(index == sources[0])
    networks = (fit_network(rows, y, penalty=0.05, passes=4, rarest=100) for y in (drawn, first))
    return Editors(rarity, *networks)


def train_choice(
    editors: Editors, labelled: Sequence[Labelled], judged: Sequence[Judged]
) -> BriefingModel:
    """Each network answers two questions: what was chosen, and what was judged good?"""
    lead, follow = Examples(), Examples()

    def note(story: Story, read: int, main: list[int], good: set[int], asked: Features) -> None:
        sentences = editors.read(story)
        for index in range(min(read, len(sentences.rows))):
            row = {**sentences.with_words(index), **asked}
            lead.append((row, index in main))
            if main and index != main[0] < len(sentences.rows):
                follow.append((row | sentences.after(index, main[0]), index in good))

    for story, read, lines in labelled:
        note(story, read, [lines[0].sentence], {line.sentence for line in lines}, {})
    for story, grades, unclear in judged:
        main = [index for index, grade in grades.items() if grade == 3]
        good = {index for index, grade in grades.items() if grade >= 2} - unclear
        note(story, len(grades), [i for i in main if i in good] or main, good, JUDGED)
    return BriefingModel(editors, *(_fit(each, penalty=0.15, rarest=20) for each in (lead, follow)))


def _fit(examples: Examples, penalty: float, rarest: int) -> Network:
    rows, labels = zip(*examples, strict=True)
    return fit_network(rows, labels, penalty=penalty, passes=8, rarest=rarest)


def _source(sentences: Sentences, highlight: str) -> int | None:
    """The sentence that holds most of an editor's highlight, if any holds enough."""
    wanted = set(content_stems(highlight))
    shares = [len(wanted & each.keys()) / (len(wanted) or 1) for each in sentences.content]
    return shares.index(max(shares)) if max(shares, default=0) >= _LEAST_SHARED else None
