"""Tables 2 to 7, each with the paper's rows beside ours."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from paper_repro.corpus.names import DUC, MAIN
from paper_repro.report.names import METRICS, OURS, PAPER, interval, named, primary_on_duc, scored
from paper_repro.report.study_tables import gap
from paper_repro.report.table import Table
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.partition import DRAWS, draws, listed_partition
from paper_repro.study.evaluation.ratings import Ratings
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import estimate
from paper_repro.study.people.rating import QUESTIONS

_WORDS = {"Words": 1}


def table2(results: Results) -> Table:
    corpus, rows = results.data("corpus").query("sentences > 0 and lines > 0"), []
    sides = {"documents": ("sentences", "tokens"), "highlights": ("lines", "highlight_tokens")}
    for side, (lines, tokens) in sides.items():
        own = (corpus[lines], corpus[tokens], corpus[tokens] / corpus[lines])
        for (name, given), values in zip(paper()["table2"][side].items(), own, strict=True):
            rows.append(
                (f"{side.title()}: {name.replace('_', ' ')}", values.mean(), values.std(), *given)
            )
    overlap = 100 * paper()["corpus"]["lexical_overlap"]
    for name, values in (
        ("best sentence", corpus.overlap),
        ("article", corpus.overlap_with_article),
    ):
        rows.append(
            (f"Overlap with the {name}, %", 100 * values.mean(), 100 * values.std(), overlap, None)
        )
    columns = ["Quantity", "Ours", "Ours, SD", "The paper's", "The paper's, SD"]
    note = (
        f"{len(corpus)} stories. The paper does not define its one overlap figure; "
        "ours is the share "
        "of a highlight's content stems found in its best sentence, or in the article."
    )
    frame = pd.DataFrame(rows, columns=columns)
    return Table(
        "Table 2: the corpus", frame, results.signature(rouge=""), note, dict.fromkeys(columns, 2)
    )


def table3(results: Results, name: str = MAIN) -> Table:
    measures = results.measures(name)
    corpus = (
        results.data("corpus" if name == MAIN else f"corpus-{name}")
        .set_index("story")
        .loc[measures.index]
    )
    lengths = {
        "articles": (corpus.sentences, corpus.tokens),
        "reference": (corpus.lines, corpus.highlight_tokens),
    }
    lengths |= {
        s: (measures["length lines", s], measures["length tokens", s])
        for s in scored(results, name)
    }
    rows: list[tuple[Any, ...]] = []
    for system, (lines, tokens) in lengths.items():
        each = (tokens / lines)[lines > 0]
        rate = 100 * tokens.sum() / corpus.tokens.sum()
        rows.append((named(system), OURS, lines.mean(), each.mean(), each.std(), rate))
        if given := paper()["table3"].get(system):
            rows.append((named(system), PAPER, *given[:3], 100 * given[3]))
    columns = ["System", "Source", "Sentences", "Tokens a sentence", "SD", "Compression, %"]
    frame = pd.DataFrame(rows, columns=columns)
    return Table(
        "Table 3: output lengths",
        frame,
        results.signature(name, rouge=""),
        "",
        dict.fromkeys(columns, 1),
    )


def cnn_rouge(results: Results, corpus: str = MAIN) -> Table:
    measures, rows = results.measures(corpus), []
    for system in scored(results, corpus):
        for metric, name in METRICS.items():
            parts = (
                measures[f"{metric} {part}", system].mean() for part in ("precision", "recall")
            )
            f = estimate(measures[f"{metric} f", system], results.about["seed"])
            rows.append(
                (
                    named(system),
                    name,
                    *parts,
                    f.value,
                    f.half,
                    measures["length tokens", system].mean(),
                )
            )
    frame = pd.DataFrame(
        rows, columns=["System", "Metric", "Precision", "Recall", "F", "F ±", "Tokens"]
    )
    frame["F minus the phrase ILP's"] = [
        None if system == "phrase" else interval(gap(results, corpus, system, "phrase", metric))
        for system in scored(results, corpus)
        for metric in METRICS
    ]
    note = (
        f"{len(measures)} test stories. ± is half the 95% bootstrap interval, and brackets hold "
        "a paired one."
    )
    return Table("ROUGE on CNN", frame, results.signature(corpus), note, {"Tokens": 1})


def table4(results: Results) -> Table:
    rows: dict[tuple[str, str], dict[str, float]] = {}
    note = "Untested: no people have rated our output. `make study` writes the forms."
    if results.has("ratings"):
        frame = results.data("ratings")
        for question in QUESTIONS:
            ratings, name = Ratings(frame, question, results.about["seed"]), question.title()
            for system in ratings.values:
                mean = ratings.mean(system)
                rows.setdefault((named(system), OURS), {}).update(
                    {name: mean.value, f"{name} ±": mean.half}
                )
        counts = ", ".join(f"{name}: {count}" for name, count in results.facts("returns").items())
        note = f"{counts.capitalize()}. The 95% intervals redraw both raters and stories."
    for system, given in paper()["table4"].items():
        rows[named(system), PAPER] = dict(zip(map(str.title, QUESTIONS), given, strict=True))
    table = _keyed(rows)
    return Table(
        "Table 4: ratings by people",
        table,
        results.signature(rouge=""),
        note,
        dict.fromkeys(table, 2),
    )


def tukey_table(results: Results) -> Table:
    rows = []
    for question in QUESTIONS:
        ratings = Ratings(results.data("ratings"), question, results.about["seed"])
        tukey = ratings.tukey()
        for pair in combinations(ratings.values, 2):
            name = " minus ".join(map(named, pair))
            rows.append((question, name, *ratings.difference(*pair), tukey.get(frozenset(pair))))
    frame = pd.DataFrame(rows, columns=["Question", "Pair", "Difference", "Low", "High", "Tukey p"])
    return Table("Differences in ratings", frame, results.signature(rouge=""))


def table5(results: Results) -> Table:
    rows = [(s["title"], line) for s in results.facts("table5")["stories"] for line in s["lines"]]
    frame = pd.DataFrame(rows, columns=["Story", "Highlight"])
    frame["Story"] = frame.Story.mask(frame.Story.duplicated())
    return Table(
        "Table 5: the phrase ILP on two model-written sample stories",
        frame,
        results.signature(rouge=""),
    )


def table6(results: Results) -> Table:
    measures, given = results.measures(DUC), paper()["table6"]
    rows = _scored(results, measures, scored(results, DUC), by_topic=True)
    for system, values in given["rows"].items():
        rows[named(system), PAPER] = _cells(values, [given["half_interval"]] * 3)
    note = f"F on {len(measures)} documents. ± is half the 95% interval, resampled by topic."
    return Table(
        "Table 6: DUC-2002", _keyed(_side_by_side(rows)), results.signature(DUC), note, _WORDS
    )


def table7(results: Results) -> Table:
    measures, given = results.measures(DUC), paper()["table7"]
    drawn = draws(measures.index, results.about["seed"], listed_partition(results))
    numbers = measures.to_numpy(float)
    means = pd.DataFrame([numbers[draw].mean(axis=0) for draw in drawn], columns=measures.columns)
    if len(drawn) == 1:
        rows = _scored(results, measures.iloc[drawn[0]], scored(results, DUC), by_topic=True)
        note = f"F on the {len(drawn[0])} listed documents."
    else:
        rows = {}
        for system in scored(results, DUC):
            values = means[[(f"{metric} f", system) for metric in METRICS]]
            halves = (values.quantile(0.975) - values.quantile(0.025)) / 2
            words = {"Words": means["length words", system].mean()}
            rows[named(system), OURS] = _cells(list(values.mean()), list(halves)) | words
        note = (
            f"Not the paper's partition: mean F over {DRAWS:,} seeded draws "
            f"of {len(drawn[0])} documents, "
            "and ± spans 95% of the draws. The last column is the share of our draws whose ROUGE-1 "
            "is below the paper's, with the phrase ILP at 100 words."
        )
    for system, values in given["rows"].items():
        rows[named(system), PAPER] = row = _cells(values, given["half_intervals"][system])
        if len(drawn) > 1 and system in scored(results, DUC):
            row["Draws below"] = float(
                np.mean(means["rouge1 f", primary_on_duc(system)] < values[0])
            )
    return Table(
        "Table 7: 140 DUC-2002 documents",
        _keyed(_side_by_side(rows)),
        results.signature(DUC),
        note,
        _WORDS,
    )


def _scored(
    results: Results, measures: pd.DataFrame, systems: Sequence[str], by_topic: bool
) -> dict[tuple[str, str], dict[str, float]]:
    rows = {}
    for system in systems:
        found = [
            estimate(measures[f"{m} f", system], results.about["seed"], by_topic=by_topic)
            for m in METRICS
        ]
        words = {"Words": measures["length words", system].mean()}
        rows[named(system), OURS] = (
            _cells([f.value for f in found], [f.half for f in found]) | words
        )
    return rows


def _cells(values: Sequence[float], halves: Sequence[float]) -> dict[str, float]:
    triples = zip(METRICS.values(), values, halves, strict=False)
    return {
        key: x for name, value, half in triples for key, x in ((name, value), (f"{name} ±", half))
    }


def _side_by_side(rows: dict[tuple[str, str], Any]) -> dict[tuple[str, str], Any]:
    """Each of the paper's rows under the one of ours that it is compared with."""
    ours = [name for name, source in rows if source == OURS]
    beside = {named(system): named(primary_on_duc(system)) for system in paper()["table7"]["rows"]}

    def place(key: tuple[str, str]) -> int:
        name = beside.get(key[0]) if key[1] == PAPER else key[0]
        return ours.index(name) if name in ours else len(ours)

    return {key: rows[key] for key in sorted(rows, key=place)}


def _keyed(rows: dict[tuple[str, str], dict[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame(
        [{"System": name, "Source": source, **row} for (name, source), row in rows.items()]
    )
