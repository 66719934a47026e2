"""What `briefing` sees of each sentence before any parsing. An edit needs `make train`."""

import math
import re
from collections import Counter
from collections.abc import Mapping

from paper_repro.core.story import Story
from paper_repro.core.words import stem, word_list, words

READ_SENTENCES = 150
CANDIDATES = 24
# The labels end here, so a later sentence is judged as if it stood here.
_LAST_LABELLED = 17
UNSEEN_RARITY = 7.0
_CUES = {
    name: re.compile(pattern)
    for name, pattern in {
        "opens a quotation": r"""^["“`]""",
        "closes a quotation": r"""["”]$""",
        "reports": r"\b(said|says|told|according to|announced|reported|confirmed)\b",
        "ends in a source": r"\b(said|says|reported)\b[^,]{0,40}$|, according to [^,]*$",
        "first person": r"\b(I|[Ww]e|[Mm]y|[Oo]ur|me|us)\b",
        "second person": r"\b[Yy]our?\b",
        "early pronoun": r"^(\S+ ){0,2}(?i:he|she|they|it|his|her|their)\b",
        "early pointer": r"^(\S+ ){0,2}(?i:this|that|these|those|such)\b",
        "asks": r"\?",
        "exclaims": r"!",
        "colon": r": ",
        "dash": r"--|—",
        "bracket": r"\(",
        "number": r"\d",
        "amount": r"[$£€%]|\b(percent|million|billion)\b",
        "year": r"\b(19|20)\d\d\b",
        "weekday": r"\b(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b",
        "perfect": r"\b(has|have) (been|\w+ed|\w+en)\b",
        "future": r"\bwill\b",
        "age": r", \d\d,|-year-old",
        "unfinished": r"""[^.!?"”')]$""",
        "contraction": r"n['’]t\b|['’](re|ll|ve)\b|\b([Ii]t|[Tt]hat|[Tt]here)['’]s",
    }.items()
}


def _named(found: list[str]) -> dict[str, float]:
    named = [f"word {stem(word)}" for word in found]
    return dict.fromkeys([*named, *(f"opens {' '.join(found[:n])}" for n in (1, 2))], 0.5)


class Sentences:
    """The first sentences of a story, against all that was read of it."""

    def __init__(self, story: Story, rarity: Mapping[str, float]) -> None:
        texts = [sentence.text for sentence in story.sentences[:READ_SENTENCES]]
        found, stop = list(map(words, texts)), word_list("stop")
        self.content = [dict.fromkeys(stem(w) for w in each if w not in stop) for each in found]
        self.texts, self._words = texts[:CANDIDATES], found
        self._named = list(map(_named, found[:CANDIDATES]))
        self._counts = Counter(word for each in self.content for word in each)
        self._rarity = {word: rarity.get(word, UNSEEN_RARITY) for word in self._counts}
        self.weights = {w: math.log(n) * self._rarity[w] for w, n in self._counts.items()}
        """A stem weighs much if it is rare in the news and recurs in this story."""
        self._first = {w: i for i, each in reversed(list(enumerate(self.content))) for w in each}
        own = [self._own(index) for index in range(len(self.texts))]
        self.rows = [
            row
            | self._place(index)
            | {f"before, {name}": value for name, value in own[index - 1].items() if index}
            for index, row in enumerate(own)
        ]

    def with_words(self, index: int) -> dict[str, float]:
        return self.rows[index] | self._named[index]

    def shared(self, index: int, other: Mapping[str, None]) -> float:
        """How much of a sentence is among these stems, by weight."""
        weights = {w: self._rarity[w] for w in self.content[index]}
        return sum(weight for w, weight in weights.items() if w in other) / (
            sum(weights.values()) + 5
        )

    def after(self, index: int, lead: int) -> dict[str, float]:
        """A sentence as a line that follows the main news."""
        fresh = [word for word in self.content[index] if word not in self.content[lead]]
        return {
            "repeats the lead": 4 * self.shared(index, self.content[lead]),
            "holds the lead": 4 * self.shared(lead, self.content[index]),
            "weight beyond the lead": sum(self.weights[word] for word in fresh) / 30,
            "distance": math.log1p(min(abs(index - lead), _LAST_LABELLED)),
            f"step {max(-1, min(4, index - lead))}": 1.0,
            "late lead": float(lead > 0),
        }

    def _own(self, index: int) -> dict[str, float]:
        text, content = self.texts[index], self.content[index]
        size, length = len(content) + 2, len(self._words[index]) + 1
        new = [word for word in content if self._first[word] == index]
        quoted = sum(map(len, re.findall(r"""["“][^"”]*["”]?""", text)))
        capitals = len(re.findall(r" [A-Z]", text))
        return {name: 1.0 for name, cue in _CUES.items() if cue.search(text)} | {
            "length": 2 * math.log(length / 22),
            "long": max(0, length - 30) / 10,
            "quoted": 2 * quoted / len(text),
            "capitals": 5 * capitals / length,
            "commas": min(text.count(","), 6) / 2,
            "recurs": 2 * sum(math.log(self._counts[word]) for word in content) / size - 1,
            "weight": sum(self.weights[word] for word in content) / size - 1.5,
            "weight in all": math.log1p(sum(self.weights[word] for word in content)) - 3,
            "new weight": math.log1p(sum(self.weights[word] for word in new)) - 2,
            "new": 3 * len(new) / size - 1.5,
            "rare": sum(self._rarity[word] for word in content) / size - 2.5,
        }

    def _place(self, index: int) -> dict[str, float]:
        top = [word for word, _ in self._counts.most_common(5)]
        opening = {word: None for each in self.content[:3] for word in each}
        following = self.content[index + 1] if index + 1 < len(self.content) else {}
        return {
            f"place {min(index, 6)}": 1.0,
            "depth": math.log1p(min(index, _LAST_LABELLED)) - 2,
            "share of the story": 2 * index / len(self.content),
            "story's length": math.log(len(self.content) / 25),
            "main words": sum(word in self.content[index] for word in top) / 1.5,
            "like the first": 4 * self.shared(index, self.content[0]) if index else 0,
            "like the opening": 2 * self.shared(index, opening) if index > 2 else 0,
            "like the next": 4 * self.shared(index, following),
            "like the last": 4 * self.shared(index, self.content[index - 1]) if index else 0,
        }
