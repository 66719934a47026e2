"""The figures of Tables 6 and 7. They are plain matplotlib, and obey `rcParams`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import rcParams
from matplotlib.figure import Figure

from paper_repro.core.errors import HighlightsError
from paper_repro.corpus.names import DUC
from paper_repro.report.canvas import GREY, Picture, dots, name_rows, papers_marks
from paper_repro.report.names import METRICS, named, primary_on_duc, scored
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.partition import draws, listed_partition
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate, estimate

Names = Sequence[str] | str | None


def table6_figure(
    results: Results, systems: Names = None, metrics: Names = None, *, ax: Any = None
) -> Figure:
    """F on all of DUC-2002 with 95% intervals, beside the paper's, and the gain over the lead.

    `metrics` are rouge1, rouge2 and rougeL. With `ax`, one Axes or one for each metric, F alone is
    drawn there. The paper's phrase ILP stands beside our "phrase-100".
    """
    interval = partial(estimate, seed=results.about["seed"], by_topic=True)
    return _draw(results, interval, "table6", "Ours, 95% interval", systems, metrics, ax)


def table7_figure(
    results: Results, systems: Names = None, metrics: Names = None, *, ax: Any = None
) -> Figure:
    """As `table6_figure`, on 140 documents: the listed ones, or else Table 7's random draws."""
    seed, listed = results.about["seed"], listed_partition(results)
    drawn = draws(_measures(results).index, seed, listed)

    def interval(scores: pd.Series) -> Estimate:
        if listed:
            return estimate(scores.iloc[drawn[0]], seed, by_topic=True)
        means = scores.to_numpy()[drawn].mean(axis=1)
        return Estimate(means.mean(), *np.quantile(means, [0.025, 0.975]))

    label = "Ours, listed documents" if listed else "Ours, 95% of draws"
    return _draw(results, interval, "table7", label, systems, metrics, ax)


def _measures(results: Results) -> pd.DataFrame:
    if not results.has_scores(DUC):
        raise HighlightsError(f"{results.folder} has no scores on DUC. `load_results()` has.")
    return results.measures(DUC)


def _draw(
    results: Results,
    interval: Callable[[pd.Series], Estimate],
    table: str,
    label: str,
    systems: Names,
    metrics: Names,
    ax: Any,
) -> Figure:
    measures = _measures(results)
    systems = _chosen(systems, scored(results, DUC), scored(results, DUC, ours=True))
    metrics = _chosen(metrics, list(METRICS), list(METRICS))
    rows = paper()[table]["rows"]
    theirs = {
        primary_on_duc(name): dict(zip(METRICS, row, strict=False)) for name, row in rows.items()
    }
    # The paper has one phrase ILP. It stands beside our primary reading, if that is shown.
    if "phrase-100" not in systems:
        theirs["phrase"] = theirs["phrase-100"]

    def panel(axes: Any, metric: str, gain: bool, shift: float = 0.0, **look: Any) -> None:
        f, places = measures[f"{metric} f"], [row + shift for row in range(len(systems))]
        ours, base = (f.sub(f["lead"], axis=0), theirs["lead"][metric]) if gain else (f, 0.0)
        found = [interval(ours[system]) for system in systems]
        dots(axes, places, found, **{"label": label, "color": "C0"} | look)
        marks = {
            at: theirs[s][metric] - base
            for at, s in zip(places, systems, strict=True)
            if s in theirs
        }
        if marks:
            papers_marks(axes, marks)
        name_rows(axes, [_row_name(measures, system) for system in systems])
        axes.margins(x=0.1)

    if ax is None:
        unit = rcParams["font.size"] / 10
        height = unit * (0.9 + len(metrics) * (0.75 + 0.24 * len(systems)))
        picture = Picture(7 * unit, height, results.signature(DUC))
        grid = picture.panels(len(metrics), 2, sharey=True)
        for left, right, metric in zip(grid[::2], grid[1::2], metrics, strict=True):
            panel(left, metric, gain=False)
            panel(right, metric, gain=True)
            right.axvline(0, color=GREY, lw=0.6)
            left.set_title(f"{METRICS[metric]} F")
            right.set_title("Gain over Leading-3")
        picture.legend(*grid[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
        return picture
    given = list(np.ravel(ax))
    if len(given) == len(metrics):
        for axes, metric in zip(given, metrics, strict=True):
            panel(axes, metric, gain=False)
            axes.set_xlabel(f"{METRICS[metric]} F")
    elif len(given) == 1:
        shifts = np.linspace(-0.2, 0.2, len(metrics))
        for number, metric in enumerate(metrics):
            panel(
                given[0], metric, False, shifts[number], color=f"C{number}", label=METRICS[metric]
            )
        given[0].set_xlabel("F")
    else:
        raise HighlightsError(f"`ax` must be one Axes, or one for each of {len(metrics)} metrics.")
    handles, labels = given[0].get_legend_handles_labels()
    once = dict(zip(labels, handles, strict=True))
    # An empty row keeps the legend off the data.
    for axes in given:
        axes.set_ylim(len(systems) + 0.4, -0.6)
    given[0].legend(once.values(), once, loc="lower center", ncols=len(once), fontsize="small")
    return given[0].figure


def _row_name(measures: pd.DataFrame, system: str) -> str:
    """With its length, which decides much of the score on DUC."""
    words = measures["length words", system].mean()
    return (
        named(system)
        if "100" in system or np.isnan(words)
        else f"{named(system)}, {words:.0f} words"
    )


def _chosen(given: Names, usual: list[str], known: list[str]) -> list[str]:
    names = [given] if isinstance(given, str) else list(given or usual)
    if unknown := [name for name in names if name not in known]:
        raise HighlightsError(f"There is no {unknown[0]!r}. There are: {', '.join(known)}.")
    return names
