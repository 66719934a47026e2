"""`briefing` from story to highlights: find the main news, parse the best sentences, solve."""

import time
from collections.abc import Sequence
from itertools import islice

import numpy as np

from paper_repro.core.highlight import NO_LIMITS, Limits, Outcome, within_limits
from paper_repro.core.parse import Parser
from paper_repro.core.solver import STOPPED_EARLY
from paper_repro.core.story import Story
from paper_repro.core.words import content_stems
from paper_repro.ours.briefing.context import unintroduced
from paper_repro.ours.briefing.features import Sentences
from paper_repro.ours.briefing.ilp import Costs, choose_units
from paper_repro.ours.briefing.model import BriefingModel
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.focus import focused_first
from paper_repro.ours.guards.frames import CORE, Frame, UnclearWord, frames
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.printing import last_resort, print_lines
from paper_repro.ours.guards.rule import ALL_GUARDS, Guards
from paper_repro.ours.guards.sentences import BY_PARSE, BY_TEXT
from paper_repro.ours.network import Array, chance
from paper_repro.parsing.parsers import parse_all

DEFAULT_COSTS = Costs()
_FIRM, _SOFT = Guards(grammar=False), Guards(meaning=False)
_SPARE_SENTENCES = 4
_LEAD_BONUS = 4.0
_RUNNER_UP = 3.0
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
    clock = [time.perf_counter()]
    lead, leading, worth = weigh(story, model)
    if limits.on_length:  # It may now need a doubtful cut to fit.
        worth[lead] += _LEAD_BONUS
    ranked = focused_first(story, sorted(worth, key=lambda index: -worth[index]), limits.focus)
    usable = (index for index in ranked if not _FIRM.first(BY_TEXT, story, index))
    # Under a limit on length, more sentences are needed to find those that can be cut to fit.
    wanted = (limits.count or costs.lines) * (3 if limits.on_length else 1) + _SPARE_SENTENCES
    best = list(islice(usable, wanted + 4 * len(limits.focus)))
    # The sentence before the main news may be needed to explain it.
    before = [lead - 1] if lead and not _FIRM.first(BY_TEXT, story, lead - 1) else []
    batch = sorted({*best, *before})
    clock.append(time.perf_counter())
    texts = [story.sentences[index].text for index in batch]
    parses = parse_all(parser, texts)
    clock.append(time.perf_counter())
    mentions, found = Mentions(story, roles=True), list[Frame]()
    for index, text, parse in zip(batch, texts, parses, strict=True):
        found += _frames(story, index, Syntax(text, parse), mentions, limits)
    clock.append(time.perf_counter())

    def why(frame: Frame, _: str) -> str:
        index, sentence = frame.sentence, f"Sentence {frame.sentence + 1}"
        if index == lead:
            return f"{sentence} is the likeliest to tell the main news ({leading[index]:.0%})."
        place = 1 + sum(worth[other] > worth[index] for other in worth if other != lead)
        return f"{sentence} ranks {place} of {len(worth) - 1} as a line to follow the main news."

    def attempt(asked: Limits) -> Outcome:
        chosen, early = choose_units(found, worth, costs, asked)
        return Outcome(
            print_lines(story, found, chosen, why, linked=not limits.on_length),
            [STOPPED_EARLY] if early else [],
        )

    outcome = within_limits(limits, attempt) if found else None
    outcome = outcome if outcome and outcome.lines else last_resort(story, limits)
    seconds = np.diff([*clock, time.perf_counter()])
    outcome.facts |= zip(("predict", "parse", "guards", "solve"), seconds, strict=True)
    return outcome


def weigh(story: Story, model: BriefingModel) -> tuple[int, Array, dict[int, float]]:
    """The sentence with the main news, each one's chance of being that, and each one's worth."""
    sentences = model.editors.read(story)
    titled = _like_the_title(story, sentences)
    odds = chance(model.leading(sentences)) * np.exp(_TITLE * titled)
    # A sentence's voice takes time, so the rules are asked only down to the first that passes.
    for index in np.argsort(-odds, kind="stable"):
        if not _FIRM.first(BY_TEXT, story, int(index)):
            break
        odds[index] *= 1e-9
    leading = odds / odds.sum()
    lead = int(leading.argmax())
    # Where the main news is in doubt, the runner-up is worth a line too.
    worth = model.following(sentences, lead) + _RUNNER_UP * leading + titled
    worth[lead] = _LEAD_BONUS
    unscored = dict.fromkeys(range(len(story.sentences)), _UNSCORED)
    return lead, leading, unscored | dict(enumerate(worth.tolist()))


def _like_the_title(story: Story, sentences: Sentences) -> Array:
    title = set(content_stems(story.title or ""))
    held: Sequence[dict[str, None]] = sentences.content[: len(sentences.rows)]
    return np.array([len(title & each.keys()) / (len(title) + 1) for each in held])


def _frames(story: Story, index: int, s: Syntax, mentions: Mentions, limits: Limits) -> list[Frame]:
    """A rule of meaning bars a sentence. One of grammar may have misread it, so it only costs."""
    if not s.words or _FIRM.first(BY_PARSE, s):
        return []
    objections = _SOFT.first(BY_TEXT, story, index), _SOFT.first(BY_PARSE, s)
    if objections[1] and (len(s.words) < _SHORT_FRAGMENT or not any(map(s.is_verb, s.words))):
        return []
    made = list(frames(s, index, mentions, ALL_GUARDS, limits.compress))
    for frame in made:
        frame.unclear += [UnclearWord(CORE, rule, s.words[0]) for rule in objections if rule]
        frame.unclear += unintroduced(frame, mentions)
    return made
