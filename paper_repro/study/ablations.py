"""Why the claims hold or not: the phrase ILP again, with one thing changed at a time."""

import hashlib
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from paper_repro.decoding.highlight import Limits
from paper_repro.decoding.oracle import best_choice
from paper_repro.decoding.paper_systems import (
    decode_phrases,
    first_words,
    lead,
    print_phrases,
    score_phrases,
)
from paper_repro.evaluation.results import MAIN, read_frame
from paper_repro.evaluation.rouge import METRICS
from paper_repro.evaluation.significance import estimate
from paper_repro.files import PACKAGE_DATA
from paper_repro.salience.alignment import label_sentences
from paper_repro.salience.svm import PaperModel
from paper_repro.study.decoding import run_parameters, texts
from paper_repro.study.run import SPLITS, Run, write_frame
from paper_repro.study.salience import train
from paper_repro.study.scoring import Outputs, score
from paper_repro.words import count_words

_PARAMETERS = {"salience offset": "offset", "token budget": "total_tokens"}
_RETRAINED = (
    "without features",
    "class penalty",
    "training stories",
    "aligner threshold",
    "training draw",
    "captions left in",
)


class Ablation(NamedTuple):
    group: str
    setting: Any = ""


def ablate(run: Run) -> pd.DataFrame:
    inputs = [run.folder / "work" / f"{MAIN}-{split}.json" for split in SPLITS]
    inputs += [*run.folder.glob("work/model-s*.json"), run.folder / "data" / "decoding.json"]
    inputs += [run.folder / "data" / "labels.json", PACKAGE_DATA / "words.toml"]
    for code in (
        "syntax/*",
        "salience/*",
        "decoding/*",
        "study/ablations",
        "study/salience",
        "words",
    ):
        inputs += PACKAGE_DATA.parent.glob(f"{code}.py")
    content = b"".join(path.read_bytes() for path in sorted(inputs))
    key = hashlib.sha256(content + str(run.about["seed"]).encode()).hexdigest()[:12]
    rows = run.spread(_row, [(key, ablation) for ablation in _ablations(run)], "Ablations")
    return run.save_data("ablations", pd.concat(rows))


def _ablations(run: Run) -> Iterator[Ablation]:
    model, stories = run.paper_model(), len(run.work("labels")["labels"])
    families = sorted({name.partition(":")[0] for name in model.phrase.weights})
    singles = ["oracle", "as written", "lead at the same length", "no topic constraint"]
    singles += ["no compression", "no grammar rules", "stemmed ROUGE", "captions left in"]
    yield from map(Ablation, singles)
    curves: dict[str, Any] = {
        "without features": families,
        "class penalty": (1, 2, 4, 8, 16),
        "salience offset": (-0.4, -0.2, 0.0, 0.2, 0.4, 0.8),
        "token budget": (35, 45, 55, 65, 75, 95),
        "training stories": sorted({max(2, stories // part) for part in (8, 4, 2)}),
        "aligner threshold": (0.3, 0.4, 0.6, 0.7),
        "training draw": range(1, 11),
        "parser": {run.parser(modern=True).name} - {run.parser().name},
    }
    yield from (Ablation(group, setting) for group, each in curves.items() for setting in each)


def _row(run: Run, task: tuple[str, Ablation]) -> pd.DataFrame:
    key, ablation = task
    path = run.folder / "cache" / key / f"{ablation.group} {ablation.setting}.csv"
    if not path.exists():
        write_frame(path, pd.DataFrame([_measure(run, ablation)]))
    return read_frame(path)


def _measure(run: Run, ablation: Ablation) -> dict[str, Any]:
    stemmed = ablation.group == "stemmed ROUGE"
    stories = run.stories(MAIN, "test", captions=ablation.group == "captions left in")
    count = run_parameters(run).baseline_sentences
    own = score(stories, _outputs(run, ablation), stemmed=stemmed)
    others = {
        "phrase": score(stories, run.work("output-phrase")["lines"]),
        "lead": score(
            stories, [texts(lead(story, count=count)) for story in stories], stemmed=stemmed
        ),
    }
    row = {**ablation._asdict(), "tokens": own.tokens.mean()}
    row |= {metric: own.f[own.metric == metric].mean() for metric in METRICS}
    for name, other in others.items():
        gap = estimate((own.f - other.f)[own.metric == "rouge1"], run.about["seed"])
        row |= {f"{name}_{part}": value for part, value in gap._asdict().items()}
    return row


def _outputs(run: Run, ablation: Ablation) -> Outputs:
    group, written = ablation.group, run.work("output-phrase")["lines"]
    if group in ("as written", "stemmed ROUGE"):
        return list(written)
    modern, captions = group == "parser", group == "captions left in"
    documents = run.documents(MAIN, "test", modern=modern, captions=captions)
    if group == "lead at the same length":
        budgets = (count_words(" ".join(lines)) for lines in written)
        return [texts(first_words(d.story, n)) for d, n in zip(documents, budgets, strict=True)]
    model = _retrained(run, ablation) if group in _RETRAINED else run.paper_model(modern)
    changes: dict[str, Any] = {
        "no topic constraint": {"topic_words": 0},
        "no grammar rules": {"grammar": False},
        **{name: {field: ablation.setting} for name, field in _PARAMETERS.items()},
    }
    parameters = replace(run_parameters(run), **changes.get(group, {}))
    limits, outputs = Limits(compress=group != "no compression"), []
    for document in documents:
        candidates, ranked = scored = score_phrases(document, model)
        if group == "oracle":
            chosen = best_choice(document, candidates, ranked[: parameters.topic_words], parameters)
            outputs.append([line.text for line in print_phrases(document, chosen)])
        else:
            outputs.append(texts(decode_phrases(document, scored, parameters, limits)))
    return outputs


def _retrained(run: Run, ablation: Ablation) -> PaperModel:
    """With the penalties that the search chose for the model as written."""
    (group, setting), model, facts = ablation, run.paper_model(), run.facts("labels")
    documents = run.documents(MAIN, "train", captions=group == "captions left in")
    labels, penalties = run.work("labels")["labels"], model.phrase.penalties
    if group == "training stories":
        documents, labels = documents[:setting], labels[:setting]
    elif group == "class penalty":
        penalties = penalties._replace(positive=setting)
    elif group != "without features":
        if group == "training draw":
            pool = documents + run.documents(MAIN, "development")
            documents = random.Random(run.about["seed"] + setting).sample(pool, len(documents))
        must = setting if group == "aligner threshold" else facts["must_overlap"]
        labels = [label_sentences(d.story, must, facts["could_overlap"]) for d in documents]
    without = [setting] if group == "without features" else []
    return train(documents, labels, model.parser, (penalties, model.sentence.penalties), without)
