"""The figures of scores, weights and ratings."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from paper_repro.corpus.names import DUC, MAIN, MODERN
from paper_repro.evaluation.paper import paper
from paper_repro.evaluation.partition import judged_draw
from paper_repro.evaluation.ratings import Ratings
from paper_repro.evaluation.results import Results
from paper_repro.evaluation.significance import Estimate, estimate
from paper_repro.people.rating import QUESTIONS
from paper_repro.report.canvas import BLUE, COLUMN, GREY, ORANGE, PAGE, RED, Picture, styled
from paper_repro.report.names import METRICS, named, scored
from paper_repro.report.study_tables import gap, modern_rows

_LEGEND: dict[str, Any] = {"loc": "outside upper center", "ncols": 2}


@styled
def figure3(results: Results) -> Picture:
    measures, picture = results.measures(MAIN), Picture(COLUMN, 3.9, results.signature())
    parts = ("recall", "precision", "f")
    for axes, metric in zip(picture.axes(2, sharey=True), ("rouge1", "rougeL"), strict=True):
        looks = zip(
            scored(results, MAIN),
            (GREY, ORANGE, BLUE, "#56b4e9"),
            ("", "", "", "///"),
            strict=False,
        )
        for place, (system, colour, hatch) in enumerate(looks):
            found = [
                estimate(measures[f"{metric} {p}", system], results.about["seed"]) for p in parts
            ]
            where, values = [i + (place - 1.5) * 0.21 for i in range(3)], [f.value for f in found]
            label = named(system) if metric == "rouge1" else None
            look = {"color": colour, "hatch": hatch, "edgecolor": "white", "error_kw": {"lw": 1}}
            axes.bar(where, values, 0.2, yerr=_errors(found), label=label, **look)
        axes.set_xticks(range(3), ["Recall", "Precision", "F"])
        axes.set_ylabel(METRICS[metric])
    picture.figure.legend(**_LEGEND)
    return picture


def table6_figure(results: Results) -> Picture:
    return _duc_figure(
        results, results.measures(DUC), paper()["table6"]["rows"], "Ours, 95% interval"
    )


def table7_figure(results: Results) -> Picture:
    label = "Ours, listed documents" if results.has("partition") else "Ours, the median draw"
    return _duc_figure(results, judged_draw(results), paper()["table7"]["rows"], label)


@styled
def _duc_figure(
    results: Results, measures: pd.DataFrame, given: dict[str, Any], label: str
) -> Picture:
    picture, seed = Picture(COLUMN + 0.6, 4.6, results.signature(DUC)), results.about["seed"]
    systems = scored(results, DUC)
    grid, names = picture.axes(3, 2, sharey=True), [named(system) for system in systems]
    for row, (metric, name) in enumerate(METRICS.items()):
        (left, right), f = grid[2 * row : 2 * row + 2], measures[f"{metric} f"]
        _dots(left, names, [estimate(f[s], seed, by_topic=True) for s in systems], label)
        _dots(right, names, [estimate(f[s] - f["lead"], seed, by_topic=True) for s in systems])
        for axes, base in ((left, 0.0), (right, given["lead"][row])):
            _papers(axes, {i: given[s][row] - base for i, s in enumerate(systems) if s in given})
        right.axvline(0, color=GREY, lw=0.6)
        left.set_title(f"{name} F")
        right.set_title("Gain over Leading-3")
    picture.figure.legend(*grid[0].get_legend_handles_labels(), **_LEGEND)
    return picture


@styled
def weights_figure(results: Results) -> Picture:
    weights = results.data("weights").set_index("feature").phrase.dropna()
    weights = weights[weights.abs().nlargest(30).index].sort_values()
    picture = Picture(COLUMN, 4.4, results.signature())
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
    frame, picture = results.data("ratings"), Picture(COLUMN, 3.8, results.signature())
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
