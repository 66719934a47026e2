"""Section 5, Training: the SVM's features, for a phrase or a whole sentence.

position    which sentence it is in, and how far down the story
paragraph   which paragraph, and whether the sentence opens it
pos         each part of speech that it has
title       whether it shares a word or a pair of words with the title, and what share of its words
tfidf       whether it has one of the story's top 1, 3, 5, 10 or 20 words
"""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from paper_repro.core.parse import Token
from paper_repro.core.story import Story
from paper_repro.core.words import content_stems, stem, words
from paper_repro.paper.document import Document

Features = dict[str, float]
"""By name. The part before the colon is the family."""

_TOP_WORDS = (1, 3, 5, 10, 20)
# These would rank as "didn", "u" and "000".
_FRAGMENTS = re.compile(r"\b\w+n['’]t\b|\b(?:[A-Za-z]\.){2,}|\b\d+(?:[.,:]\d+)+")


class Frequencies(NamedTuple):
    """In how many of the training stories each stem occurs."""

    stories: int
    counts: dict[str, int]

    def ranked(self, story: Story) -> list[str]:
        """The story's stems by tf.idf, highest first. The earlier word wins a tie."""
        tf = _term_frequencies(story.text)
        idf = {t: math.log((1 + self.stories) / (1 + self.counts.get(t, 0))) for t in tf}
        return sorted(tf, key=lambda t: -tf[t] * idf[t])


@lru_cache(maxsize=512)
def _term_frequencies(text: str) -> Counter[str]:
    return Counter(content_stems(_FRAGMENTS.sub(" ", text)))


def count_frequencies(stories: Sequence[Story]) -> Frequencies:
    counts = Counter(t for story in stories for t in set(content_stems(story.text)))
    return Frequencies(len(stories), dict(sorted(counts.items())))


class Featuriser:
    def __init__(self, document: Document, frequencies: Frequencies) -> None:
        self.ranked = frequencies.ranked(document.story)
        self._document = document
        self._rank = {word: rank for rank, word in enumerate(self.ranked[: max(_TOP_WORDS)])}
        if document not in _surfaces:
            _surfaces[document] = _Surface(document)

    def phrases(self) -> list[Features]:
        return [own | self._tf_idf(stems) for own, stems in _surfaces[self._document].phrases]

    def sentences(self) -> list[Features]:
        return [own | self._tf_idf(stems) for own, stems in _surfaces[self._document].sentences]

    def _tf_idf(self, stems: Sequence[str]) -> Features:
        best = min((self._rank.get(word, math.inf) for word in stems), default=math.inf)
        return {f"tfidf:top {top}": 1.0 for top in _TOP_WORDS if best < top}


class _Surface:
    """The features that no model changes, each with the stems of its phrase or sentence."""

    def __init__(self, document: Document) -> None:
        story = document.story
        title = story.title or "".join(sentence.text for sentence in story.sentences[:1])
        self._title_words = set(content_stems(title))
        self._title_pairs = set(pairwise(map(stem, words(title))))
        self.phrases, self.sentences = [], []
        for position, parse, phrases in zip(
            _positions(story), document.parses, document.phrases, strict=True
        ):
            self.sentences.append(self._of(position, parse.tokens))
            for phrase in phrases:
                self.phrases.append(self._of(position, [parse.tokens[i] for i in phrase.tokens]))

    def _of(self, position: Features, tokens: Sequence[Token]) -> tuple[Features, list[str]]:
        text = " ".join(token.text for token in tokens)
        stems = set(content_stems(text))
        features = position | {sys.intern(f"pos:{token.tag}"): 1.0 for token in tokens}
        if shared := len(stems & self._title_words):
            features |= {"title:unigram": 1.0, "title:unigram share": shared / len(stems)}
        if not self._title_pairs.isdisjoint(pairwise(map(stem, words(text)))):
            features["title:bigram"] = 1.0
        return features, list(stems)


def _positions(story: Story) -> Iterator[Features]:
    # Most paragraphs of a news story are one sentence, so that stands in for missing breaks.
    has_breaks, paragraph = story.has_paragraphs, 0
    for index, sentence in enumerate(story.sentences):
        band = str(index + 1) if index < 5 else "6-10" if index < 10 else "later"
        share = index / len(story.sentences)
        features = {f"position:sentence {band}": 1.0, "position:share": share}
        opens = True
        if index and has_breaks:
            opens = sentence.paragraph != story.sentences[index - 1].paragraph
        paragraph += opens
        features[f"paragraph:{paragraph if paragraph <= 3 else 'later'}"] = 1.0
        if opens:
            features["paragraph:opens"] = 1.0
        yield features


# Many models score one document.
_surfaces: WeakKeyDictionary[Document, _Surface] = WeakKeyDictionary()
