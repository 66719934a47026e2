"""Section 5, Training: the SVM's features, for a phrase or a whole sentence."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from paper_repro.core.story import Story
from paper_repro.core.words import content_stems, stem, words
from paper_repro.paper.document import Document

Features = dict[str, float]
"""By name. The part before the colon is the family."""

_TOP_WORDS = (1, 3, 5, 10, 20)
# These would rank as "didn", "u" and "000".
_NO_WORDS = re.compile(r"\b\w+n['’]t\b|\b(?:[A-Za-z]\.){2,}|\b\d+(?:[.,:]\d+)+")


class Frequencies(NamedTuple):
    """In how many of the training stories each stem occurs."""

    stories: int
    counts: dict[str, int]

    def ranked(self, story: Story) -> list[str]:
        """The story's stems by tf.idf, highest first. The earlier word wins a tie."""
        tf = Counter(content_stems(_NO_WORDS.sub(" ", story.text)))
        idf = {t: math.log((1 + self.stories) / (1 + self.counts.get(t, 0))) for t in tf}
        return sorted(tf, key=lambda t: -tf[t] * idf[t])


def count_frequencies(stories: Sequence[Story]) -> Frequencies:
    counts = Counter(t for story in stories for t in set(content_stems(story.text)))
    return Frequencies(len(stories), dict(sorted(counts.items())))


class Featuriser:
    def __init__(self, document: Document, frequencies: Frequencies) -> None:
        self.ranked = frequencies.ranked(document.story)
        self._features = _shared(document, tuple(self.ranked[: max(_TOP_WORDS)]))

    def phrases(self) -> list[Features]:
        return self._features.phrases

    def sentences(self) -> list[Features]:
        return self._features.sentences


class _StoryFeatures:
    def __init__(self, document: Document, top_words: Sequence[str]) -> None:
        story = document.story
        title = story.title or "".join(sentence.text for sentence in story.sentences[:1])
        self._document = document
        # Most paragraphs of a news story are one sentence, so that stands in for missing breaks.
        broken = story.has_paragraphs
        marks = [sentence.paragraph if broken else sentence.start for sentence in story.sentences]
        self._paragraphs = list(accumulate((a != b for a, b in pairwise(marks)), initial=0))
        self._title_words = set(content_stems(title))
        self._title_pairs = set(pairwise(map(stem, words(title))))
        self._rank = {word: rank for rank, word in enumerate(top_words)}

    @cached_property
    def phrases(self) -> list[Features]:
        sentences = enumerate(self._document.phrases)
        return [self._of(index, phrase.tokens) for index, each in sentences for phrase in each]

    @cached_property
    def sentences(self) -> list[Features]:
        return [self._of(i, range(len(p.tokens))) for i, p in enumerate(self._document.parses)]

    def _of(self, sentence: int, indices: Iterable[int]) -> Features:
        tokens = [self._document.parses[sentence].tokens[index] for index in indices]
        text = " ".join(token.text for token in tokens)
        stems = set(content_stems(text))
        features = self._position(sentence) | {f"pos:{token.tag}": 1.0 for token in tokens}
        if shared := len(stems & self._title_words):
            features |= {"title:unigram": 1.0, "title:unigram share": shared / len(stems)}
        if not self._title_pairs.isdisjoint(pairwise(map(stem, words(text)))):
            features["title:bigram"] = 1.0
        best = min((self._rank.get(word, math.inf) for word in stems), default=math.inf)
        return features | {f"tfidf:top {top}": 1.0 for top in _TOP_WORDS if best < top}

    def _position(self, index: int) -> Features:
        sentences = self._document.story.sentences
        band = str(index + 1) if index < 5 else "6-10" if index < 10 else "later"
        features = {f"position:sentence {band}": 1.0, "position:share": index / len(sentences)}
        paragraph = self._paragraphs[index]
        features[f"paragraph:{paragraph + 1 if paragraph < 3 else 'later'}"] = 1.0
        if index == 0 or self._paragraphs[index - 1] != paragraph:
            features["paragraph:opens"] = 1.0
        return features


# Models that are compared on one story mostly agree on its top words.
_shared = lru_cache(maxsize=16)(_StoryFeatures)
