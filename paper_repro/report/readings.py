"""The phrase ILP against the lead under every reading of the paper: a table and its curve."""

import pandas as pd

from paper_repro.corpus.names import CONFIRM, DUC, MAIN, MODERN
from paper_repro.report.canvas import BLUE, GREY, PAGE, RED, Picture, styled
from paper_repro.report.names import METRICS, interval
from paper_repro.report.table import Table
from paper_repro.study.evaluation.comparisons import LENGTH_NAMES, READING
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate

_BOTH = "stemmed and unstemmed"
_LEVEL = "95% interval includes zero"
_COLOURS = {
    "Primary reading": RED,
    "Above the lead": BLUE,
    _LEVEL: "#aaaaaa",
    "Below the lead": "black",
}


def gains(
    results: Results, corpus: str, baseline: str = "lead", metric: str = "rouge1"
) -> pd.DataFrame:
    """A row for each reading, the primary one first, with the phrase ILP's gain in F."""
    rows = results.readings()
    wanted = {"corpus": corpus, "first": "phrase", "second": baseline, "measure": f"{metric} f"}
    return rows[rows[list(wanted)].eq(pd.Series(wanted)).all(axis=1)].reset_index(drop=True)


def one_change_table(results: Results) -> Table:
    """The primary reading, and each that differs from it in a single choice."""
    columns: dict[str, dict[str, str]] = {}
    for corpus in _corpora(results):
        rows = _labelled_gains(results, corpus)
        differs = rows[READING].ne(rows[READING].iloc[0])
        cells = columns[corpus] = {}
        for number in rows.index[differs.sum(axis=1) <= 1]:
            row, choice = rows.loc[number], differs.loc[number].idxmax()
            name = f"{choice.capitalize()}: {row[choice]}" if number else "None (primary)"
            cells[name] = interval(Estimate(row.value, row.low, row.high))
    frame = pd.DataFrame(columns).rename_axis("Choice changed").reset_index()
    note = "The phrase ILP's ROUGE-1 F minus the lead's, with its paired 95% interval."
    return Table("One choice at a time", frame, _signature(results), note)


def readings_table(results: Results) -> Table:
    frames = []
    for corpus in _corpora(results):
        rows = gains(results, corpus)
        frame = rows[["corpus", *READING, "tokens"]].rename(columns=str.title)
        frame["Primary"] = ["yes", *[""] * (len(rows) - 1)]
        for metric, name in METRICS.items():
            found = gains(results, corpus, metric=metric)
            frame[[name, f"{name} low", f"{name} high"]] = found[["value", "low", "high"]]
        frames.append(frame)
    note = "The phrase ILP's F minus the lead's, with the ends of its paired 95% interval."
    return Table("Every reading", pd.concat(frames), _signature(results), note, {"Tokens": 1})


@styled
def readings_figure(results: Results) -> Picture:
    crossed = len(gains(results, results.deciding))
    corpora = [corpus for corpus in _corpora(results) if len(gains(results, corpus)) == crossed]
    picture = Picture(PAGE + 1, 4.8, results.signature(*corpora, rouge=_BOTH))
    grid = picture.panels(2, len(corpora), sharex="col", height_ratios=(1.3, 1))
    cnn = [top for top, corpus in zip(grid, corpora, strict=False) if corpus != DUC]
    for top in cnn[1:]:
        top.sharey(cnn[0])
    labelled = _labelled_gains if DUC in corpora else gains
    every = labelled(results, corpora[0])
    choices = [(choice, option) for choice in READING for option in every[choice].unique()]
    for top, bottom, corpus in zip(grid, grid[len(corpora) :], corpora, strict=False):
        rows = labelled(results, corpus)
        for place, (number, row) in enumerate(rows.sort_values("value").iterrows()):
            side = "Above the lead" if row.low > 0 else "Below the lead" if row.high < 0 else _LEVEL
            colour = _COLOURS[side if number else "Primary reading"]
            top.plot([place, place], [row.low, row.high], color=colour, lw=1)
            top.plot(
                place, row.value, "D" if number == 0 else "o", color=colour, ms=2.5 + (number == 0)
            )
            made = [choices.index((choice, row[choice])) for choice in READING]
            bottom.plot([place] * len(made), made, "s", color=colour, ms=2.2)
        top.axhline(0, color=GREY, lw=0.6)
        top.set_title("the sample" if results.about["sample"] else corpus)
        labels = [f"{choice}: {option}" for choice, option in choices]
        bottom.set_yticks(range(len(choices)), labels, size=7)
        bottom.tick_params(labelleft=corpus == corpora[0])
        bottom.set(xticks=[], ylim=(len(choices) - 0.5, -0.5), xlabel="Readings, by their gain")
        for line in (n for n in range(1, len(choices)) if choices[n][0] != choices[n - 1][0]):
            bottom.axhline(line - 0.5, color="#dddddd", lw=0.6)
    grid[0].set_ylabel("ROUGE-1 F, phrase ILP minus lead")
    marks = [grid[0].plot([], [], "o-", color=colour, ms=3)[0] for colour in _COLOURS.values()]
    picture.legend(marks, _COLOURS, loc="outside upper center", ncols=4)
    return picture


def hinge_table(results: Results) -> Table:
    found = results.data("hinge")
    frame = pd.DataFrame(
        {
            "Changed": found.change,
            "Phrases that share the commonest salience, %": 100 * found.tied,
            "Phrases above zero, %": 100 * found.positive,
            "Weights above 0.01": found.weights,
        }
    )
    note = "The phrase SVM on its training stories. The hinge is exact, with a free intercept."
    decimals = dict.fromkeys(frame, 1)
    return Table(
        "What makes the hinge collapse", frame, results.signature(rouge=""), note, decimals
    )


def ties_table(results: Results) -> Table:
    found, rows = results.data("ties"), []
    for kind, own in found.groupby(["loss", "labels", "merge"], sort=False):
        seeded = own[own.seed > 0]
        moved = seeded.gain - own.gain[own.seed == 0].item()
        rows.append(
            (*kind, 100 * seeded.changed.mean(), f"{moved.min():+z.3f} to {moved.max():+z.3f}")
        )
    columns = ["Loss", "Labels", "Merge", "Stories changed, %", "Change in ROUGE-1 F"]
    note = (
        f"On {found.stories[0]} development stories, when {found.seed.max()} random orders break "
        "the ties, in place of our rule that the earlier phrase wins."
    )
    frame = pd.DataFrame(rows, columns=columns)
    return Table("How far ties move a reading", frame, results.signature(), note, {columns[3]: 0})


def _labelled_gains(results: Results, corpus: str) -> pd.DataFrame:
    """With one name for each length on CNN and on DUC, so that their rows line up."""
    return gains(results, corpus).replace({"length": LENGTH_NAMES})


def _corpora(results: Results) -> list[str]:
    found = set(results.readings().corpus)
    return [corpus for corpus in (CONFIRM, MAIN, MODERN, DUC) if corpus in found]


def _signature(results: Results) -> str:
    return results.signature(*_corpora(results), rouge=_BOTH)
