"""One record in, its highlights out. Models and parsers load once a process."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from paper_repro.core.errors import HighlightsError, Notice
from paper_repro.core.highlight import Explanation, Highlight, Limits
from paper_repro.core.parse import Parser
from paper_repro.core.story import LeftOut, Record, Story
from paper_repro.core.words import count_words, counted
from paper_repro.ours.checking import Check, check_line
from paper_repro.ours.guards.focus import covers, quoted_by
from paper_repro.ours.guards.genre import other_genre
from paper_repro.parsing.cache import CachedParser
from paper_repro.parsing.parsers import make_parser
from paper_repro.reading.checks import check_article
from paper_repro.reading.cleaning import clean
from paper_repro.reading.pages import as_plain_text
from paper_repro.reading.voice import Voice, voice_of
from paper_repro.tool.model_file import Model
from paper_repro.tool.result import Highlights, Origin
from paper_repro.tool.settings import Settings, read_model
from paper_repro.tool.systems import SYSTEMS, Resources
from paper_repro.tool.view import cut_from

_LONGEST_SENTENCE_WORDS = 200
_LONGEST_SENTENCE_CHARS = 2000
_LONGEST_USUAL_TITLE = 18
_USUAL_COUNT = 3
_LONGEST_LINE = 60
_lock = threading.Lock()


def summarise(record: Record, settings: Settings) -> Highlights:
    check_article((record := as_plain_text(record)).article)
    resources, notices = load(settings)
    story, skipped = readable(clean(record), settings.system)
    outcome = SYSTEMS[settings.system].write(story, replace(resources, limits=settings.limits))
    lines = tuple(_finished(story, line, settings) for line in outcome.lines)
    warnings = [*notices, *skipped, *outcome.warnings]
    if genre := other_genre(story):
        said = f"This reads like {genre}, not reported news. Check the highlights."
        warnings.append(Notice("not-news", said))
    warnings += _unmet_wishes(story, outcome.lines, settings.limits)
    if lines or not outcome.warnings:
        warnings += shortfall(len(lines), len(story.sentences), settings.limits)
    origin = Origin(settings.system, settings.parser, record.changed, settings.explain)
    return Highlights(lines, warnings, story, origin)


def check_lines(record: Record, lines: Sequence[str], settings: Settings) -> list[Check]:
    """`settings` names the parser."""
    if not all(isinstance(line, str) and 0 < count_words(line) <= _LONGEST_LINE for line in lines):
        raise HighlightsError(f"A line to check must be text of 1 to {_LONGEST_LINE} words.")
    check_article((record := as_plain_text(record)).article)
    story, parser = readable(clean(record), "sentence")[0], load(settings)[0].parser
    assert parser
    return [check_line(story, " ".join(line.split()), parser) for line in lines]


def _unmet_wishes(story: Story, lines: Sequence[Highlight], limits: Limits) -> Iterator[Notice]:
    for word in limits.focus:
        if not any(covers(line.text, word) for line in lines):
            held = any(covers(sentence.text, word) for sentence in story.sentences)
            cause = "no safe line with it fits" if held else "it is not in the article"
            yield Notice("focus-not-covered", f"The focus {word!r} is not covered: {cause}.")
    for quote in (*limits.pin, *limits.ban):
        if not (quoted := quoted_by(story, [quote])):
            yield Notice("no-such-sentence", f"No sentence has the words {quote!r}.")
        elif quote not in limits.pin:
            continue
        elif story.sentences[quoted[0]].text not in (line.sentence for line in lines):
            yield Notice("pin-not-used", f"The pin {quote!r} is not used: no safe line of it fits.")
        elif (voice := voice_of(story, quoted[0])) != Voice.OWN:
            yield Notice("pin-other-voice", f"The pin {quote!r} may be {voice}. Check it.")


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
    others = tuple(_finished(story, other, settings) for other in line.alternatives)
    as_given = story.article[source.start : source.end]
    return replace(line, sentence=as_given, explanation=explanation, alternatives=others)


def load(settings: Settings) -> tuple[Resources, list[Notice]]:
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
    return Resources(parser, *model), [
        Notice("other-weights", notice)
    ] if trained != settings.parser else []


def readable(story: Story, system: str) -> tuple[Story, list[Notice]]:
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
        raise HighlightsError(f"The article has no sentence to use: {cause}.", "no-sentence")
    warnings, held = [], set(kept)
    garbled = [sentence for sentence in kept if "\ufffd" in sentence.text]
    if len(garbled) == len(kept):
        raise HighlightsError(
            "Every sentence has a character that a wrong encoding destroyed.", "not-text"
        )
    if garbled:
        lost = "with a character that a wrong encoding destroyed"
        warnings.append(Notice("garbled", f"Skipped {counted(len(garbled), 'sentence')} {lost}."))
    for text, reason in story.left_out:
        if reason == "title" and len(text.split()) > _LONGEST_USUAL_TITLE:
            said = "The first line has no final stop, so it was taken as the title."
            warnings.append(Notice("long-title", said))
    if skipped := len(story.sentences) - len(kept):
        warnings.append(
            Notice("long-sentence", f"Skipped {counted(skipped, 'sentence')} of over {limit}.")
        )
    most, kept = SYSTEMS[system].reads, [s for s in kept if "\ufffd" not in s.text]
    if len(kept) > most and SYSTEMS[system].weights:
        said = f"Only the first {most:,} of {len(kept):,} sentences were read."
        warnings.append(Notice("partly-read", said))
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


def shortfall(made: int, sentences: int, limits: Limits) -> list[Notice]:
    wanted = limits.count or _USUAL_COUNT
    if sentences < wanted and (made < wanted or not limits.count):
        cause = f"the article has only {counted(sentences, 'sentence')}"
    elif made >= wanted or (made and limits.on_length and not limits.count):
        return []
    elif limits.on_length:
        cause = "no more fit the length limits" if made else "none fits the length limits"
    else:
        cause = "no more meet the system's constraints"
    return [Notice("too-few", f"Gave {counted(made, 'highlight')}: {cause}.")]
