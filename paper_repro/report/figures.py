"""The figures of scores, weights and ratings."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import pandas as pd

from paper_repro.corpus.names import DUC, MAIN, MODERN
from paper_repro.report.canvas import (
    BLUE,
    COLOURS,
    COLUMN,
    GREY,
    ORANGE,
    PAGE,
    RED,
    Picture,
    styled,
)
from paper_repro.report.names import METRICS, named, primary_on_duc, scored
from paper_repro.report.study_tables import gap, modern_rows
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.partition import listed_partition, median_draw
from paper_repro.study.evaluation.ratings import Ratings
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate, estimate
from paper_repro.study.people.rating import QUESTIONS

_LEGEND: dict[str, Any] = {"loc": "outside upper center", "ncols": 2}


@styled
def figure3(results: Results) -> Picture:
    corpora = list(dict.fromkeys((results.deciding, MAIN)))
    systems = list(dict.fromkeys(name for corpus in corpora for name in scored(results, corpus)))
    picture, seed = (
        Picture(COLUMN * len(corpora), 3.9, results.signature(*corpora)),
        results.about["seed"],
    )
    grid, bars = picture.axes(2, len(corpora), sharey=True), {}
    for axes, (metric, corpus) in zip(grid, product(("rouge1", "rougeL"), corpora), strict=True):
        measures, own = results.measures(corpus), scored(results, corpus)
        for place, system in enumerate(own):
            found = [
                estimate(measures[f"{metric} {p}", system], seed)
                for p in ("recall", "precision", "f")
            ]
            width, (turn, colour) = 0.84 / len(own), divmod(systems.index(system), len(COLOURS))
            where = [i + (place - (len(own) - 1) / 2) * width for i in range(3)]
            look = {
                "color": COLOURS[colour],
                "hatch": "//" * turn,
                "ec": "white",
                "error_kw": {"lw": 1},
            }
            bars[named(system)] = axes.bar(
                where, [f.value for f in found], width, yerr=_errors(found), **look
            )
        axes.set_xticks(range(3), ["Recall", "Precision", "F"])
        axes.set_title(f"{METRICS[metric]}, {'the sample' if results.about['sample'] else corpus}")
    picture.figure.legend(bars.values(), bars, loc="outside upper center", ncols=2 * len(corpora))
    return picture


def table6_figure(results: Results) -> Picture:
    return _duc_figure(
        results, results.measures(DUC), paper()["table6"]["rows"], "Ours, 95% interval"
    )


def table7_figure(results: Results) -> Picture:
    label = "Ours, listed documents" if results.has("partition") else "Ours, the median draw"
    seed, listed = results.about["seed"], listed_partition(results)
    drawn = median_draw(results.measures(DUC), primary_on_duc("phrase"), "lead", seed, listed)
    return _duc_figure(results, drawn, paper()["table7"]["rows"], label)


@styled
def _duc_figure(
    results: Results, measures: pd.DataFrame, given: dict[str, Any], label: str
) -> Picture:
    picture, seed = Picture(COLUMN + 1.2, 5.0, results.signature(DUC)), results.about["seed"]
    systems, beside = scored(results, DUC), {primary_on_duc(s): row for s, row in given.items()}
    grid, names = picture.axes(3, 2, sharey=True), [named(system) for system in systems]
    for row, (metric, name) in enumerate(METRICS.items()):
        (left, right), f = grid[2 * row : 2 * row + 2], measures[f"{metric} f"]
        _dots(left, names, [estimate(f[s], seed, by_topic=True) for s in systems], label)
        _dots(right, names, [estimate(f[s] - f["lead"], seed, by_topic=True) for s in systems])
        for axes, base in ((left, 0.0), (right, given["lead"][row])):
            _papers(axes, {i: beside[s][row] - base for i, s in enumerate(systems) if s in beside})
        right.axvline(0, color=GREY, lw=0.6)
        left.set_title(f"{name} F")
        right.set_title("Gain over Leading-3")
    picture.figure.legend(*grid[0].get_legend_handles_labels(), **_LEGEND)
    return picture


@styled
def weights_figure(results: Results) -> Picture:
    weights = results.data("weights").set_index("feature").phrase.dropna()
    weights = weights[weights.abs().nlargest(30).index].sort_values()
    picture = Picture(COLUMN, 4.4, results.signature(rouge=""))
    (axes,) = picture.axes()
    axes.barh(weights.index, weights, color=[BLUE if weight > 0 else ORANGE for weight in weights])
    axes.set(title="The phrase SVM's largest weights", ymargin=0.01)
    return picture


@styled
def ablations_figure(results: Results) -> Picture:
    rows, picture = results.data("ablations"), Picture(PAGE, 3.8, results.signature())
    groups = ("salience offset", "class penalty", "token budget")
    grid = picture.axes(2, 3, sharey="row", sharex="col", height_ratios=(2, 1))
    for top, bottom, group in zip(grid, grid[3:], groups, strict=False):
        own = rows[rows.group == group]
        x = own.setting.astype(float)
        top.fill_between(x, own.lead_low, own.lead_high, color=BLUE, alpha=0.2, lw=0)
        top.plot(x, own.lead_value, "o-", color=BLUE, ms=3)
        top.axhline(0, color=GREY, lw=0.6)
        bottom.plot(x, own.tokens, "s-", color=ORANGE, ms=3)
        bottom.set_xlabel(group.capitalize())
    grid[0].set_ylabel("ROUGE-1 F over Leading-3")
    grid[3].set_ylabel("Tokens")
    return picture


@styled
def beyond_figure(results: Results) -> Picture:
    rows, picture = modern_rows(results)[1:], Picture(PAGE, 2.3, results.signature(MODERN))
    names = [
        named(s) + (f" ({len(results.measures(c))} stories)" if c != MODERN else "")
        for s, c in rows
    ]
    for axes, (metric, name) in zip(picture.axes(1, 3, sharey=True), METRICS.items(), strict=True):
        _dots(
            axes, names, [gap(results, corpus, system, "lead", metric) for system, corpus in rows]
        )
        axes.axvline(0, color=GREY, lw=0.6)
        axes.set_title(f"{name} F over Leading-3")
    return picture


@styled
def table4_figure(results: Results) -> Picture:
    frame, picture = results.data("ratings"), Picture(COLUMN, 3.8, results.signature(rouge=""))
    grid, given = picture.axes(3, sharex=True), paper()["table4"]
    for column, (axes, question) in enumerate(zip(grid, QUESTIONS, strict=True)):
        ratings = Ratings(frame, question, results.about["seed"])
        systems = list(ratings.values)
        _dots(
            axes,
            [named(s) for s in systems],
            [ratings.mean(s) for s in systems],
            "Ours, 95% interval",
        )
        _papers(axes, {i: given[s][column] for i, s in enumerate(systems) if s in given})
        axes.set(title=question.title(), xlim=(0.8, 7.2))
    picture.figure.legend(*grid[0].get_legend_handles_labels(), **_LEGEND)
    return picture


def _dots(
    axes: Any, names: Sequence[str], found: Sequence[Estimate], label: str | None = None
) -> None:
    values, rows = [each.value for each in found], range(len(names))
    axes.errorbar(
        values, rows, xerr=_errors(found), fmt="o", color=BLUE, ms=3.5, lw=1.2, label=label
    )
    axes.set_yticks(rows, names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.locator_params("x", nbins=3, steps=[1, 2, 5, 10])


def _papers(axes: Any, values: dict[int, float]) -> None:
    axes.plot(
        list(values.values()), list(values), "D", color=RED, mfc="none", ms=5, label="The paper's"
    )


def _errors(found: Sequence[Estimate]) -> list[list[float]]:
    return [[max(0, e.value - e.low) for e in found], [max(0, e.high - e.value) for e in found]]
