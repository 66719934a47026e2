"""One record in, its highlights out. Models and parsers load once a process."""

import threading
from dataclasses import replace
from functools import cache

from paper_repro.core.errors import HighlightsError
from paper_repro.core.highlight import Explanation, Highlight, Limits
from paper_repro.core.parse import Parser
from paper_repro.core.story import LeftOut, Record, Story
from paper_repro.core.words import counted
from paper_repro.ours.guards.focus import covers
from paper_repro.ours.guards.genre import other_genre
from paper_repro.parsing.cache import CachedParser
from paper_repro.parsing.parsers import make_parser
from paper_repro.reading.checks import check_article
from paper_repro.reading.cleaning import clean
from paper_repro.reading.pages import as_plain_text
from paper_repro.tool.model_file import Model
from paper_repro.tool.result import Highlights, Origin
from paper_repro.tool.settings import Settings, read_model
from paper_repro.tool.systems import SYSTEMS, Resources
from paper_repro.tool.view import cut_from

_LONGEST_SENTENCE_WORDS = 200
_LONGEST_SENTENCE_CHARS = 2000
_LONGEST_USUAL_TITLE = 18
_USUAL_COUNT = 3
_lock = threading.Lock()


def summarise(record: Record, settings: Settings) -> Highlights:
    check_article((record := as_plain_text(record)).article)
    resources, notices = load(settings)
    story, skipped = readable(clean(record), settings.system)
    outcome = SYSTEMS[settings.system].write(story, replace(resources, limits=settings.limits))
    lines = tuple(_finished(story, line, settings) for line in outcome.lines)
    warnings = [*notices, *skipped, *outcome.warnings]
    if genre := other_genre(story):
        warnings.append(f"This reads like {genre}, not reported news. Check the highlights.")
    for word in settings.limits.focus:
        if not any(covers(line.text, word) for line in lines):
            held = any(covers(sentence.text, word) for sentence in story.sentences)
            cause = "no safe line with it fits" if held else "it is not in the article"
            warnings.append(f"The focus {word!r} is not covered: {cause}.")
    if lines or not outcome.warnings:
        warnings += shortfall(len(lines), len(story.sentences), settings.limits)
    origin = Origin(settings.system, settings.parser, record.changed, settings.explain)
    return Highlights(lines, warnings, story, origin)


def _finished(story: Story, line: Highlight, settings: Settings) -> Highlight:
    """With its sentence as the article has it, and with an explanation only if one is asked for."""
    explanation = None
    if settings.explain:
        given = line.explanation or Explanation(f"{SYSTEMS[settings.system].label} chose it.")
        asked = [
            f" It covers {w!r}, as asked." for w in settings.limits.focus if covers(line.text, w)
        ]
        explanation = given._replace(why=given.why + "".join(asked), cut=cut_from(story, line))
    source = next(s for s in story.sentences if s.text == line.sentence)
    return replace(line, sentence=story.article[source.start : source.end], explanation=explanation)


def load(settings: Settings) -> tuple[Resources, list[str]]:
    path, weights = settings.model_file, SYSTEMS[settings.system].weights
    model = read_model(path) if path else Model()
    if weights and not getattr(model, weights):
        message = f"{path}: this model has no weights for the {settings.system} system."
        if weights == "briefing":
            message += " Leave out the model for the shipped ones, or the system for coverage."
        raise HighlightsError(message)
    trained = model.paper.parser if model.paper and weights == "paper" else settings.parser
    notice = f"These weights were trained with the {trained} parser, not {settings.parser}."
    with _lock:
        parser = shared_parser(settings.parser) if settings.parser else None
    return Resources(parser, *model), [notice] if trained != settings.parser else []


def readable(story: Story, system: str) -> tuple[Story, list[str]]:
    """The story without what is past the limits, and a warning for each kind of loss."""
    kept = [
        sentence
        for sentence in story.sentences
        if len(sentence.text) <= _LONGEST_SENTENCE_CHARS
        and len(sentence.text.split()) <= _LONGEST_SENTENCE_WORDS
    ]
    limit = f"{_LONGEST_SENTENCE_WORDS} words or {_LONGEST_SENTENCE_CHARS:,} characters"
    if not kept:
        cause = f"every sentence is over {limit}" if story.sentences else "it holds no prose"
        raise HighlightsError(f"The article has no sentence to use: {cause}.")
    warnings, held = [], set(kept)
    garbled = [sentence for sentence in kept if "\ufffd" in sentence.text]
    if len(garbled) == len(kept):
        raise HighlightsError("Every sentence has a character that a wrong encoding destroyed.")
    if garbled:
        lost = "with a character that a wrong encoding destroyed"
        warnings.append(f"Skipped {counted(len(garbled), 'sentence')} {lost}.")
    for text, reason in story.left_out:
        if reason == "title" and len(text.split()) > _LONGEST_USUAL_TITLE:
            warnings.append("The first line has no final stop, so it was taken as the title.")
    if skipped := len(story.sentences) - len(kept):
        warnings.append(f"Skipped {counted(skipped, 'sentence')} of over {limit}.")
    most, kept = SYSTEMS[system].reads, [s for s in kept if "\ufffd" not in s.text]
    if len(kept) > most and SYSTEMS[system].weights:
        warnings.append(f"Only the first {most:,} of {len(kept):,} sentences were read.")
    unread = [LeftOut(s.text, "too long") for s in story.sentences if s not in held]
    unread += [LeftOut(s.text.replace("\ufffd", "?"), "garbled") for s in garbled]
    unread += [LeftOut(s.text, "past the limit on sentences") for s in kept[most:]]
    return replace(
        story, sentences=tuple(kept[:most]), left_out=(*story.left_out, *unread)
    ), warnings


@cache
def shared_parser(name: str) -> Parser:
    parser = make_parser(name)
    return CachedParser(parser) if name == "stanford" else parser


def shortfall(made: int, sentences: int, limits: Limits) -> list[str]:
    wanted = limits.count or _USUAL_COUNT
    if sentences < wanted and (made < wanted or not limits.count):
        cause = f"the article has only {counted(sentences, 'sentence')}"
    elif made >= wanted or (made and limits.on_length and not limits.count):
        return []
    elif limits.on_length:
        cause = "no more fit the length limits" if made else "none fits the length limits"
    else:
        cause = "no more meet the system's constraints"
    return [f"Gave {counted(made, 'highlight')}: {cause}."]
