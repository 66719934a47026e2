"""Stage 5: highlights for the test stories, and the offsets that set their length."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import cache
from statistics import fmean

import pandas as pd
from scipy.optimize import brentq

from paper_repro.corpus.cleaning import clean
from paper_repro.corpus.sample import sample_records
from paper_repro.decoding.highlight import NO_LIMITS, Limits, Outcome
from paper_repro.decoding.paper_systems import decode_phrases, score_phrases
from paper_repro.decoding.parameters import Parameters
from paper_repro.evaluation.paper import paper
from paper_repro.evaluation.results import MAIN
from paper_repro.study.run import Run, progress
from paper_repro.systems import System, lead_system, phrase_system, sentence_system
from paper_repro.words import count_tokens, count_words

HUNDRED_WORDS = Limits(max_words=100)
MEAN_WORDS = 95
_COUNTED = ["variables", "constraints", "topics_dropped", "forced", "fallback"]


def decode(run: Run, parameters: Parameters) -> None:
    offsets = run.spread(_calibrate, [(parameters, False), (parameters, True)], "Calibrating")
    facts = {"parameters": asdict(parameters), "calibrated": offsets[0], "hundred": offsets[1]}
    run.save_facts("decoding", facts)
    stories, rows = run.stories(MAIN, "test"), []
    for name in ("lead", "sentence", "phrase", "phrase-calibrated"):
        system = paper_system(run, name)
        outcomes = [system(story) for story in progress(stories, name)]
        run.save_work(f"output-{name}", {"lines": [texts(outcome) for outcome in outcomes]})
        if name != "lead":
            pairs = zip(stories, outcomes, strict=True)
            rows += [{"story": s.id, "system": name, **outcome.facts} for s, outcome in pairs]
    frame = pd.DataFrame(rows).reindex(columns=["story", "system", *_COUNTED, "seconds"])
    run.save_data("ilp", frame.drop(columns="seconds").fillna(dict.fromkeys(_COUNTED[2:], 0)))
    run.save_data("timings", frame[["story", "system", "seconds"]])
    phrase = paper_system(run, "phrase")
    shown = [{"title": r.title, "lines": texts(phrase(clean(r)))} for r in sample_records()[:2]]
    run.save_facts("table5", {"stories": shown})


def run_parameters(run: Run) -> Parameters:
    return Parameters(**run.facts("decoding")["parameters"])


def paper_system(run: Run, name: str) -> System:
    parameters, parser, model = run_parameters(run), run.parser(), run.paper_model()
    if name == "lead":
        return lead_system(parameters)
    if name == "sentence":
        return sentence_system(parser, model, parameters)
    if name == "phrase-100":
        system = phrase_system(
            parser, model, _any_lines(parameters, run.facts("decoding")["hundred"])
        )
        return lambda story, limits=HUNDRED_WORDS: system(story, limits)
    if name == "phrase-calibrated":
        parameters = replace(parameters, offset=run.facts("decoding")["calibrated"])
    return phrase_system(parser, model, parameters)


def texts(outcome: Outcome) -> list[str]:
    return [line.text for line in outcome.lines]


def reach(length: Callable[[float], float], target: float, bounds: Sequence[float]) -> float:
    """The setting at which the mean length is the target, or the nearer end of its range."""
    miss = cache(lambda setting: length(setting) - target)
    if miss(bounds[0]) * miss(bounds[1]) > 0:
        return min(bounds, key=lambda setting: abs(miss(setting)))
    return round(brentq(miss, *bounds, xtol=0.005), 3)


def _any_lines(parameters: Parameters, offset: float) -> Parameters:
    return replace(
        parameters, offset=offset, max_highlights=100, total_tokens=1000, firm_minimum=True
    )


def _calibrate(run: Run, task: tuple[Parameters, bool]) -> float:
    """By length on the development stories, never by ROUGE."""
    parameters, hundred = task
    model = run.paper_model()
    scored = [(d, score_phrases(d, model)) for d in run.documents(MAIN, "development")]
    count, limits = (count_words, HUNDRED_WORDS) if hundred else (count_tokens, NO_LIMITS)

    def length(offset: float) -> float:
        tried = _any_lines(parameters, offset) if hundred else replace(parameters, offset=offset)
        return fmean(
            count(" ".join(texts(decode_phrases(*each, tried, limits)))) for each in scored
        )

    lines, tokens_a_line, *_ = paper()["table3"]["phrase"]
    return reach(length, MEAN_WORDS if hundred else round(lines * tokens_a_line), (-0.5, 1.5))
