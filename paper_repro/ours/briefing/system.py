"""`briefing` from story to highlights: find the main news, cut the best sentences, choose."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from paper_repro.core.cut import whole
from paper_repro.core.errors import Notice
from paper_repro.core.highlight import NO_LIMITS, Limits, Outcome
from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.core.words import content_stems
from paper_repro.ours.briefing.context import unintroduced
from paper_repro.ours.briefing.features import Sentences
from paper_repro.ours.briefing.grader import harm
from paper_repro.ours.briefing.ilp import Costs, weigh_lines
from paper_repro.ours.briefing.model import BriefingModel
from paper_repro.ours.candidates import Candidate, candidates
from paper_repro.ours.choosing import choose, last_resort
from paper_repro.ours.cutter import MOST_DOUBT, MUCH_DOUBT
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.focus import pinned, quoted_by, wanted_first
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.rule import ALL_GUARDS, Guards
from paper_repro.ours.guards.sentences import BY_PARSE, BY_TEXT
from paper_repro.ours.guards.unclear import UnclearWord
from paper_repro.ours.network import Array, chance
from paper_repro.parsing.parsers import parse_all
from paper_repro.reading.voice import Voice, voice_of

DEFAULT_COSTS = Costs()
_FIRM, _SOFT = Guards(grammar=False), Guards(meaning=False)
_SPARE_SENTENCES = 3
_RUNNER_UP = 3.0
# Another sentence may lead if its chance of telling the main news is this share of the best one's.
_NEARLY_AS_LIKELY = 0.3
_LIKELIER = 3.0  # It then pays this much for each unit of log chance.
_USUAL_DOUBT = 5.0
_LIKELY_BROKEN = 0.7
_TITLE = 4.0
_SHORT_FRAGMENT = 10
_UNSCORED = -5.0


def brief(
    story: Story,
    model: BriefingModel,
    parser: Parser,
    limits: Limits = NO_LIMITS,
    costs: Costs = DEFAULT_COSTS,
) -> Outcome:
    if not story.sentences:
        return Outcome()
    banned, pins = quoted_by(story, limits.ban), pinned(story, limits)
    lead, leading, worth, weights = weigh(story, model, banned)
    ranked = wanted_first(story, sorted(worth, key=lambda index: -worth[index]), limits)
    usable = (i for i in ranked if i in pins or not _FIRM.first(BY_TEXT, story, i))
    # Under a limit on length, more sentences are needed to find those that can be cut to fit.
    wanted = (limits.count or costs.lines) * (2 if limits.on_length else 1) + _SPARE_SENTENCES
    batch = sorted(islice(usable, wanted + len(pins) + 4 * len(limits.focus) + limits.alternatives))
    texts = [story.sentences[index].text for index in batch]
    parsed = dict(zip(batch, map(Syntax, texts, parse_all(parser, texts)), strict=True))
    lines_of = partial(_candidates, story, Mentions(story, roles=True), weights, pins)
    odds = {index: leading[index] for index in batch if index < len(leading)}
    likeliest = [i for i in odds if odds[i] >= _NEARLY_AS_LIKELY * leading[lead]]
    found = [each for i in likeliest for each in lines_of(i, parsed[i], None, limits)]
    told = frozenset(content_stems(story.sentences[lead].text))
    limited = limits.count or limits.on_length
    warnings = _passed_over(story, lead, {*pins, *banned})
    if limited and not found:
        warnings.append(_without_main_news(story, lead, limits))
        if limits.on_length and not (pins or limits.focus):
            return Outcome([], warnings)
    for index in batch:
        if index != lead or likeliest != [lead] or not found:
            found += lines_of(index, parsed[index], told, limits)

    def why(each: Candidate) -> str:
        index, sentence = each.sentence, f"Sentence {each.sentence + 1}"
        if index in pins:
            return f"{sentence} is pinned."
        if each.leads:
            return f"{sentence} is likely to tell the main news ({leading[index]:.0%})."
        place = 1 + sum(worth[other] > worth[index] for other in worth if other != lead)
        return f"{sentence} ranks {place} of {len(worth) - 1} as a line to follow the main news."

    as_lead = {index: _LIKELIER * math.log(odds[index]) for index in likeliest}
    values = {each: (as_lead if each.leads else worth)[each.sentence] for each in found}
    outcome = choose(story, found, partial(weigh_lines, values, costs, limits), limits, why)
    outcome = outcome if outcome.lines else last_resort(story, limits)
    return replace(outcome, warnings=[*warnings, *outcome.warnings])


def weigh(
    story: Story, model: BriefingModel, banned: Collection[int] = ()
) -> tuple[int, Array, dict[int, float], dict[str, float]]:
    """The sentence with the main news, each one's chance of being that, and each one's worth.

    Last comes each stem's weight in the story, for the grader.
    """
    sentences = model.editors.read(story)
    titled = _like_the_title(story, sentences)
    odds = chance(model.leading(sentences)) * np.exp(_TITLE * titled)
    # A sentence's voice takes time, so the rules are asked only down to the first that passes.
    for index in np.argsort(-odds, kind="stable").tolist():
        if index not in banned and not _FIRM.first(BY_TEXT, story, index):
            break
        odds[index] *= 1e-9
    leading = odds / odds.sum()
    lead = int(leading.argmax())
    # Where the main news is in doubt, the runner-up is worth a line too.
    worth = model.following(sentences, lead) + _RUNNER_UP * leading + titled
    worth[lead] = max(worth)
    unscored = dict.fromkeys(range(len(story.sentences)), _UNSCORED)
    return lead, leading, unscored | dict(enumerate(worth.tolist())), sentences.weights


def _like_the_title(story: Story, sentences: Sentences) -> Array:
    title = set(content_stems(story.title or ""))
    held: Sequence[dict[str, None]] = sentences.content[: len(sentences.rows)]
    return np.array([len(title & each.keys()) / (len(title) + 1) for each in held])


def _candidates(
    story: Story,
    mentions: Mentions,
    weights: Mapping[str, float],
    pins: Collection[int],
    index: int,
    s: Syntax,
    told: frozenset[str] | None,
    limits: Limits,
) -> list[Candidate]:
    """A rule of meaning bars a sentence. One of grammar may have misread it, so it only costs."""
    if not s.words:
        return []
    objections = _SOFT.first(BY_TEXT, story, index), _SOFT.first(BY_PARSE, s)
    fragment = objections[1] and (
        len(s.words) < _SHORT_FRAGMENT or not any(map(s.is_verb, s.words))
    )
    if index not in pins and (fragment or _FIRM.first(BY_PARSE, s)):
        return []
    # A limit on length calls for bolder cuts, and most of all of the main news, which must fit.
    bolder = MOST_DOUBT if told is None else MUCH_DOUBT
    most_doubt = bolder if limits.on_length else _USUAL_DOUBT
    made = candidates(story, index, s, mentions, told, limits, ALL_GUARDS, most_doubt)
    for each in made:
        each.leads, each.harm = told is None, harm(each, weights, told)
        each.unclear += [UnclearWord(rule, s.words[0]) for rule in objections if rule]
        each.unclear += unintroduced(each, mentions)
        if each.leads or index in pins:
            each.unclear = [_with_no_line_above(each, word, index in pins) for word in each.unclear]
    safe = (each for each in made if each.harm < _LIKELY_BROKEN)
    return [x for x in safe if not (x.leads and any(word.antecedent for word in x.unclear))]


def _with_no_line_above(candidate: Candidate, word: UnclearWord, pin: bool) -> UnclearWord:
    """There a pronoun points to nobody else. It bars the line only if it comes before any noun."""
    named = any(i < word.word and candidate.syntax.tag[i][:2] == "NN" for i in candidate.kept)
    return word._replace(antecedent="") if (named or pin) and word.antecedent != "lost" else word


def _passed_over(story: Story, lead: int, asked: Collection[int]) -> list[Notice]:
    """The opening is mostly the main news, and the encoder that bars it can be wrong."""
    if not lead or 0 in asked or (voice := voice_of(story, 0)) in (Voice.OWN, Voice.QUOTATION):
        return []
    said = f"The opening sentence is left out, because it may be {voice}. To use it, pin it."
    return [Notice("opening-other-voice", said)]


def _without_main_news(story: Story, lead: int, limits: Limits) -> Notice:
    opening = " ".join(story.sentences[lead].text.split()[:6])
    said = f"The main news, sentence {lead + 1} ({opening} ...), cannot"
    if not limits.allow([whole(story.sentences[lead])]):
        return Notice("main-news-too-long", f"{said} be cut safely to fit the limits.")
    return Notice("main-news-unclear", f"{said} stand first by itself.")
