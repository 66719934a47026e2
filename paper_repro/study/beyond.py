"""Stage 9: `coverage` trained, cross-validated, and set beside the other systems."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pandas as pd

from paper_repro.corpus.story import Story
from paper_repro.decoding.coverage.clause import Guards
from paper_repro.decoding.coverage.ilp import Style
from paper_repro.decoding.coverage.system import DEFAULT_STYLE, cover
from paper_repro.decoding.paper_systems import first_words, lead
from paper_repro.evaluation.results import DUC, MAIN, MODERN, read_frame
from paper_repro.evaluation.rouge import METRICS
from paper_repro.evaluation.significance import estimate
from paper_repro.files import PACKAGE_DATA
from paper_repro.salience.concept_training import train_concepts
from paper_repro.salience.concepts import ConceptModel
from paper_repro.salience.model import Model, load_model, save_model
from paper_repro.study.decoding import HUNDRED_WORDS, MEAN_WORDS, reach, run_parameters, texts
from paper_repro.study.duc import duc_stories
from paper_repro.study.peers import read_peer
from paper_repro.study.run import SPLITS, Run, parse_ahead
from paper_repro.study.scoring import Outputs, gather_scores, save_scores, score
from paper_repro.systems import coverage_system, lead_system, phrase_system
from paper_repro.words import count_words

_FOLDS = 5
_UNGUARDED = Guards(meaning=False, alone=False, grammar=False, rewrites=False)
_GUARDS = {
    "coverage": Guards(),
    "without the meaning guard": Guards(meaning=False),
    "without the standing-alone guard": Guards(alone=False),
    "without the grammar guard": Guards(grammar=False),
    "without rewrites": Guards(rewrites=False),
    "without guards or rewrites": _UNGUARDED,
}
_LONG = replace(DEFAULT_STYLE, most_lines=100, longest_line=45, parsed_sentences=20)


def cross_validate(run: Run) -> pd.DataFrame:
    """Each variant against the lead, on stories that its weights did not see."""
    if run.parser(modern=True).name == "stanford":
        parse_ahead(
            run.parser(modern=True), [s for part in SPLITS for s in run.stories(MODERN, part)]
        )
    scores = pd.concat(run.spread(_fold, range(_FOLDS), "Cross-validating"))
    scores = scores.set_index(["system", "metric", "story"]).sort_index()
    rows = []
    for name in ("lead", *_GUARDS):
        own = scores.loc[name].loc["rouge1"]
        row = {
            "system": name,
            "words_a_line": own.words.sum() / own.lines.sum(),
            "words": own.words.mean(),
        }
        row["three_or_four"] = own.lines.between(3, 4).mean()
        for metric in METRICS:
            gap = estimate(scores.f[name][metric] - scores.f["lead"][metric], run.about["seed"])
            row |= {metric: scores.f[name][metric].mean()}
            row |= {f"{metric}_{part}": value for part, value in gap._asdict().items()}
        rows.append(row)
    return run.save_data("guards", pd.DataFrame(rows))


def compare(run: Run) -> None:
    model = train_concepts(_training(run))
    save_model(Model(coverage=model), run.folder / "work" / "model-coverage.json")
    tasks = [(DUC, "coverage-100")] * run.has_stories(DUC) + [(MAIN, "coverage")]
    tasks += [
        (MODERN, n) for n in ("phrase", "coverage", "coverage-unguarded", "lead", "lead-tuned")
    ]
    outputs = dict(zip(tasks, run.spread(_run_system, tasks, "Comparing"), strict=True))
    run.save_work("output-coverage", {"lines": outputs[MAIN, "coverage"]})
    modern = {name: lines for (corpus, name), lines in outputs.items() if corpus == MODERN}
    run.save_work("output-modern", modern)
    if peers := run.settings("09_beyond")["peers"]:
        _score_peers(run, Path(peers["path"]), modern)
    _keep_model_ratings(run, modern)
    gather_scores(run)


def coverage_model(run: Run) -> ConceptModel | None:
    path = run.folder / "work" / "model-coverage.json"
    return load_model(path).coverage if path.exists() else None


def line_digest(text: str) -> str:
    return "h" + hashlib.sha256(text.encode()).hexdigest()[:10]


def _training(run: Run) -> list[Story]:
    return run.stories(MODERN, "train") + run.stories(MODERN, "development")


def _fold(run: Run, fold: int) -> pd.DataFrame:
    stories = _training(run)
    model = train_concepts([story for i, story in enumerate(stories) if i % _FOLDS != fold])
    held, parser = stories[fold::_FOLDS], run.parser(modern=True)
    predicted = [(story, model.predict(story)) for story in held]
    outputs = {"lead": [texts(lead(story)) for story in held]}
    for name, guards in _GUARDS.items():
        outputs[name] = [texts(cover(*each, parser, Style(guards=guards))) for each in predicted]
    return pd.concat(score(held, o, stemmed=True).assign(system=n) for n, o in outputs.items())


def _run_system(run: Run, task: tuple[str, str]) -> Outputs:
    (corpus, name), parser, model = task, run.parser(modern=True), coverage_model(run)
    assert model
    stories = duc_stories(run) if corpus == DUC else run.stories(corpus, "test")
    development = run.stories(MODERN, "development")
    if name == "lead-tuned":
        budget = max(range(20, 95, 5), key=lambda words: _lead_score(development, words))
        outcomes = [first_words(story, budget) for story in stories]
    elif name == "coverage-100":
        system = coverage_system(parser, model, _hundred_word_style(run, model, development))
        outcomes = [system(story, HUNDRED_WORDS) for story in stories]
    else:
        systems = {
            "lead": lead_system(),
            "phrase": phrase_system(parser, run.paper_model(modern=True), run_parameters(run)),
            "coverage": coverage_system(parser, model),
            "coverage-unguarded": coverage_system(parser, model, Style(guards=_UNGUARDED)),
        }
        outcomes = [systems[name](story) for story in stories]
    outputs = [texts(outcome) for outcome in outcomes]
    save_scores(run, corpus, name, score(stories, outputs, stemmed=corpus == MODERN))
    return outputs


def _lead_score(stories: Sequence[Story], words: int) -> float:
    scores = score(stories, [texts(first_words(story, words)) for story in stories], stemmed=True)
    return float(scores.f[scores.metric == "rouge1"].mean())


def _hundred_word_style(run: Run, model: ConceptModel, stories: Sequence[Story]) -> Style:
    """The cost of a word is set by length on CNN development stories, as for `phrase-100`."""
    predicted, parser = (
        [(story, model.predict(story)) for story in stories],
        run.parser(modern=True),
    )

    def length(cost: float) -> float:
        style = replace(_LONG, word_cost=cost)
        outcomes = (cover(*each, parser, style, HUNDRED_WORDS) for each in predicted)
        return fmean(count_words(" ".join(texts(outcome))) for outcome in outcomes)

    return replace(_LONG, word_cost=reach(length, MEAN_WORDS, (0.0, DEFAULT_STYLE.word_cost)))


def _score_peers(run: Run, folder: Path, ours: dict[str, Outputs]) -> None:
    """A peer that lacks stories gets a score file of its own, with ours on the same stories."""
    stories = run.stories(MODERN, "test")
    for path in sorted(folder.glob("*.jsonl")):
        given = read_peer(path)
        kept = [index for index, story in enumerate(stories) if story.id in given]
        shared, whole = [stories[index] for index in kept], len(kept) == len(stories)
        outputs = {} if whole else {n: [lines[i] for i in kept] for n, lines in ours.items()}
        outputs[path.stem] = [given[story.id] for story in shared]
        for name, lines in outputs.items() if kept else ():
            corpus = MODERN if whole else f"{MODERN}-{path.stem}"
            save_scores(run, corpus, name, score(shared, lines, stemmed=True))


def _keep_model_ratings(run: Run, outputs: dict[str, Outputs]) -> None:
    """A stored label counts only if this run wrote the very line that was rated."""
    ratings = read_frame(PACKAGE_DATA / "model-ratings.csv")
    written = {
        (story.id, name, line_digest(line))
        for name, each in outputs.items()
        for story, lines in zip(run.stories(MODERN, "test"), each, strict=True)
        for line in lines
    }
    current = [
        key in written for key in zip(ratings.story, ratings.system, ratings.line, strict=True)
    ]
    if any(current):
        run.save_data("model-ratings", ratings[current])
