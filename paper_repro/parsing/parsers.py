"""The parsers by name. A new one is an adapter that meets `core.parse.Parser`, entered here."""

from collections.abc import Sequence

from paper_repro.core.errors import HighlightsError
from paper_repro.core.parse import Parse, Parser
from paper_repro.core.words import one_line

PARSERS = ("stanford", "spacy", "stanza")


def make_parser(name: str, jobs: int = 1) -> Parser:
    if name == "stanford":
        from paper_repro.parsing.stanford import StanfordParser

        return StanfordParser(jobs)
    if name == "pcfg":  # Only for one measurement of the study, so not among `PARSERS`.
        from paper_repro.parsing.stanford import OwnTagsParser

        return OwnTagsParser(jobs)
    if name == "spacy":
        from paper_repro.parsing.spacy import SpacyParser

        return SpacyParser()
    if name == "stanza":
        from paper_repro.parsing.stanza import StanzaParser

        return StanzaParser()
    raise HighlightsError(f"There is no parser {name!r}. Choose from {', '.join(PARSERS)}.")


def parse_all(parser: Parser, sentences: Sequence[str]) -> list[Parse]:
    """The parses in order, under the paper's relation names."""
    lines = [one_line(sentence) for sentence in sentences]
    if not all(map(str.strip, sentences)):
        raise HighlightsError("A sentence is empty, so there is nothing to parse.")
    parses = dict(parser.analyse(list(dict.fromkeys(lines))))
    return [parser.relabel(parses[line]) for line in lines]
