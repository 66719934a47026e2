"""What notebook 02 counts, and every output that one sentence allows."""

import sys
from collections.abc import Sequence

from paper_repro.core.cut import cut
from paper_repro.core.errors import HighlightsError, SetupError
from paper_repro.core.parse import Parse, Parser
from paper_repro.core.story import Sentence, Story
from paper_repro.paper.document import analyse
from paper_repro.paper.phrases import OWN_TOKENS, merge
from paper_repro.parsing.shipped import ShippedParser
from paper_repro.study.evaluation.significance import SEED
from paper_repro.study.workers import sentences_of

EXAMPLE = "But whites remain less optimistic, the survey found."
_MOST_OUTPUTS = 20_000


def recheck(parser: ShippedParser, stories: Sequence[Story]) -> int:
    """Parses a few shipped sentences again, where that can be done, and says how many."""
    try:
        return parser.check(sentences_of(stories), SEED)
    except SetupError as error:
        print(f"The shipped parses are used unchecked. {error}", file=sys.stderr)
        return 0


def count_phrases(parser: Parser, counting: str, story: Story) -> dict[str, int]:
    document = analyse(story, parser, counting)
    return {
        "sentences": len(document.parses),
        "unparsed": sum(parse.failed for parse in document.parses),
        "phrases": sum(map(len, document.phrases)),
    }


def possible_outputs(text: str, parse: Parse, counting: str = OWN_TOKENS) -> list[str]:
    """Every choice of phrases that (1f) allows, in print."""
    if any(text[t.start : t.end].split() != t.text.split() for t in parse.tokens):
        raise HighlightsError("That is the parse of another sentence. Parse this one first.")
    phrases, choices = merge(parse, counting), {frozenset[int]()}
    for number in range(len(phrases)):
        needed = [number]
        for each in needed:
            needed += [other for other in phrases[each].needs if other not in needed]
        choices |= {choice.union(needed) for choice in choices}
        if len(choices) > _MOST_OUTPUTS:
            raise HighlightsError(f"This sentence has over {_MOST_OUTPUTS:,} outputs. Shorten it.")
    tokens = (sorted(i for n in choice for i in phrases[n].tokens) for choice in choices if choice)
    return [
        cut(Sentence(text, 0), parse, each).text
        for each in sorted(tokens, key=lambda t: (len(t), t))
    ]
