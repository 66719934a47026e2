"""Which sentence tells the main news, and which best follow it."""

from typing import Any, NamedTuple

from paper_repro.core.story import Story
from paper_repro.ours.briefing.features import Sentences
from paper_repro.ours.network import Array, Network, read_network

JUDGED = {"judged": 1.0}
"""Marks the question "is it a good line?". Without it, the question is "was it chosen?"."""


class Editors(NamedTuple):
    """From CNN's own highlights: each stem's idf, and the sentences behind any and the first."""

    rarity: dict[str, float]
    drawn_on: Network
    drawn_on_first: Network

    def read(self, story: Story) -> Sentences:
        """The story's features, with the editors' taste among them."""
        sentences = Sentences(story, self.rarity)
        rows = [sentences.with_words(index) for index in range(len(sentences.rows))]
        for name, network in (("editors", self.drawn_on), ("editors first", self.drawn_on_first)):
            scores = network(rows)
            for row, score in zip(sentences.rows, scores, strict=True):
                row[name], row[f"{name}, gap"] = score + 2, score - scores.max() + 1
                row[f"{name}, opening"] = scores[0]
        return sentences


class BriefingModel(NamedTuple):
    editors: Editors
    lead: Network
    follow: Network

    def leading(self, sentences: Sentences) -> Array:
        """The log odds that each sentence tells the main news."""
        return self.lead(_rows(sentences))

    def following(self, sentences: Sentences, lead: int) -> Array:
        """The log odds that each adds a key fact to that one, and is clear after it."""
        return self.follow([r | sentences.after(i, lead) for i, r in enumerate(_rows(sentences))])

    def stored(self) -> dict[str, Any]:
        networks = (*self.editors[1:], self.lead, self.follow)
        return {"rarity": self.editors.rarity} | {
            name: network.stored() for name, network in zip(_NETWORKS, networks, strict=True)
        }


def _rows(sentences: Sentences) -> list[dict[str, float]]:
    return [sentences.with_words(index) | JUDGED for index in range(len(sentences.rows))]


_NETWORKS = ("drawn_on", "drawn_on_first", "lead", "follow")


def read_briefing(stored: dict[str, Any]) -> BriefingModel:
    drawn_on, first, lead, follow = (read_network(stored[name]) for name in _NETWORKS)
    return BriefingModel(Editors(dict(stored["rarity"]), drawn_on, first), lead, follow)
