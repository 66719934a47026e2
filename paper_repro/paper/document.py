"""Section 4: a story with the parse and the phrases of each sentence, the model's input."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from paper_repro.core.parse import Parse, Parser
from paper_repro.core.story import Story
from paper_repro.paper.phrases import OWN_TOKENS, Phrase, merge
from paper_repro.parsing.parsers import parse_all


@dataclass(frozen=True, eq=False)
class Document:
    story: Story
    parses: list[Parse]
    counting: str = OWN_TOKENS

    @cached_property
    def phrases(self) -> list[list[Phrase]]:
        return [merge(parse, self.counting) for parse in self.parses]

    def text(self, sentence: int, phrase: Phrase) -> str:
        """The phrase's tokens, spaced."""
        return " ".join(self.parses[sentence].tokens[index].text for index in phrase.tokens)


@lru_cache(maxsize=64)
def analyse(story: Story, parser: Parser, counting: str = OWN_TOKENS) -> Document:
    """Remembered, because the study runs many systems on one story, and tunes on a few."""
    return Document(
        story, parse_all(parser, [sentence.text for sentence in story.sentences]), counting
    )
