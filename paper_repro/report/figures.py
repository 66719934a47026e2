"""The figures of scores, weights and ratings."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from paper_repro.corpus.names import CONFIRM, MAIN, MODERN
from paper_repro.report.beyond_tables import modern_rows
from paper_repro.report.canvas import (
    BLUE,
    COLOURS,
    COLUMN,
    GREY,
    ORANGE,
    PAGE,
    Picture,
    dots,
    errors,
    name_rows,
    papers_marks,
    styled,
)
from paper_repro.report.names import METRICS, named, scored
from paper_repro.report.study_tables import gap
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.ratings import Ratings
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate, estimate
from paper_repro.study.people.rating import QUESTIONS

_LEGEND: dict[str, Any] = {"loc": "outside upper center", "ncols": 2}


@styled
def figure3(results: Results) -> Picture:
    corpora = [corpus for corpus in (CONFIRM, MAIN) if results.has_scores(corpus)]
    systems = list(dict.fromkeys(name for corpus in corpora for name in scored(results, corpus)))
    picture, seed = (
        Picture(COLUMN * len(corpora), 3.9, results.signature(*corpora)),
        results.about["seed"],
    )
    grid, bars = picture.panels(2, len(corpora), sharey=True), {}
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
                where, [f.value for f in found], width, yerr=errors(found), **look
            )
        axes.set_xticks(range(3), ["Recall", "Precision", "F"])
        axes.set_title(f"{METRICS[metric]}, {'the sample' if results.about['sample'] else corpus}")
    picture.legend(bars.values(), bars, loc="outside upper center", ncols=2 * len(corpora))
    return picture


@styled
def weights_figure(results: Results) -> Picture:
    weights = results.data("weights").set_index("feature").phrase.dropna()
    weights = weights[weights.abs().nlargest(30).index].sort_values()
    picture = Picture(COLUMN, 4.4, results.signature(rouge=""))
    (axes,) = picture.panels()
    axes.barh(weights.index, weights, color=[BLUE if weight > 0 else ORANGE for weight in weights])
    axes.set(title="The phrase SVM's largest weights", ymargin=0.01)
    return picture


@styled
def ablations_figure(results: Results) -> Picture:
    rows, picture = results.data("ablations"), Picture(PAGE, 3.8, results.signature())
    groups = ("salience offset", "class penalty", "token budget")
    grid = picture.panels(2, 3, sharey="row", sharex="col", height_ratios=(2, 1))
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
    for axes, (metric, name) in zip(
        picture.panels(1, 3, sharey=True), METRICS.items(), strict=True
    ):
        _dots(
            axes, names, [gap(results, corpus, system, "lead", metric) for system, corpus in rows]
        )
        axes.axvline(0, color=GREY, lw=0.6)
        axes.set_title(f"{name} F over Leading-3")
    return picture


@styled
def table4_figure(results: Results) -> Picture:
    frame, picture = results.data("ratings"), Picture(COLUMN, 3.8, results.signature(rouge=""))
    grid, given = picture.panels(3, sharex=True), paper()["table4"]
    for column, (axes, question) in enumerate(zip(grid, QUESTIONS, strict=True)):
        ratings = Ratings(frame, question, results.about["seed"])
        systems = list(ratings.values)
        _dots(
            axes,
            [named(s) for s in systems],
            [ratings.mean(s) for s in systems],
            label="Ours, 95% interval",
        )
        papers_marks(axes, {i: given[s][column] for i, s in enumerate(systems) if s in given})
        axes.set(title=question.title(), xlim=(0.8, 7.2))
    picture.legend(*grid[0].get_legend_handles_labels(), **_LEGEND)
    return picture


def _dots(axes: Any, names: Sequence[str], found: Sequence[Estimate], **look: Any) -> None:
    dots(axes, range(len(names)), found, **look)
    name_rows(axes, names)
