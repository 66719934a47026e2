"""Section 5, Training: labels. Word overlap stands in for the paper's annotators."""

from collections.abc import Sequence

from paper_repro.core.story import Story
from paper_repro.core.words import content_stems
from paper_repro.paper.document import Document

MUST, COULD, NOT = 1, 2, 3


def overlaps(story: Story) -> list[list[float]]:
    """For each highlight, the share of its content stems that each sentence holds."""
    sentences = [set(content_stems(sentence.text)) for sentence in story.sentences]
    highlights = [set(content_stems(line)) for lines in story.references for line in lines]
    return [[len(h & s) / len(h) for s in sentences] for h in highlights if h and sentences]


def label_sentences(story: Story, must: float, could: float) -> list[int]:
    """1 for a highlight's best sentence if it reaches `must`, 2 for any that reaches `could`."""
    labels = [NOT] * len(story.sentences)
    for shares in overlaps(story):
        best = shares.index(max(shares))
        for index, share in enumerate(shares):
            if index == best and share >= must:
                labels[index] = MUST
            elif share >= could:
                labels[index] = min(labels[index], COULD)
    return labels


def label_phrases(document: Document, labels: Sequence[int]) -> list[bool]:
    """The paper's rule: from a sentence labelled 1, and sharing a word with the highlights."""
    lines = (line for reference in document.story.references for line in reference)
    wanted = set(content_stems(" ".join(lines)))
    return [
        labels[index] == MUST and not wanted.isdisjoint(content_stems(document.text(index, phrase)))
        for index, phrases in enumerate(document.phrases)
        for phrase in phrases
    ]
