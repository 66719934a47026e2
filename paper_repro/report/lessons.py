"""Pictures for the notebooks' worked examples."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from IPython.display import HTML
from matplotlib import colormaps

from paper_repro.core.templates import render
from paper_repro.corpus.names import DUC
from paper_repro.paper.document import Document
from paper_repro.report.canvas import (
    BLUE,
    COLOURS,
    GREY,
    PAGE,
    RED,
    Picture,
    dots,
    name_rows,
    styled,
)
from paper_repro.report.names import named, scored
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate


@styled
def shaded_grid(frame: pd.DataFrame, rows: str, columns: str) -> Picture:
    """A table of numbers from 0 to 1, or of names, with a colour for each value."""
    numeric = all(map(pd.api.types.is_numeric_dtype, frame.dtypes))
    picture = Picture(max(PAGE, 0.3 * frame.shape[1]), 1 + (0.45 if numeric else 0.25) * len(frame))
    (axes,) = picture.panels()
    shades = frame.to_numpy() if numeric else pd.factorize(frame.to_numpy().ravel(), sort=True)[0]
    look = {"cmap": "Blues", "vmax": 1.6} if numeric else {"cmap": colormaps["Pastel1"], "vmax": 9}
    axes.imshow(np.reshape(shades, frame.shape), vmin=0, aspect="auto", **look)
    for (row, column), value in np.ndenumerate(frame.to_numpy()):
        axes.text(
            column, row, f"{value:.2f}" if numeric else value, ha="center", va="center", size=7
        )
    axes.set_yticks(range(len(frame)), [textwrap.fill(str(name), 40) for name in frame.index])
    axes.set_xticks(range(frame.shape[1]), frame.columns)
    axes.set(xlabel=columns, ylabel=rows)
    return picture


def shaded_story(document: Document, saliences: Sequence[float]) -> HTML:
    """Blue above zero and orange below. `saliences` has a number for each phrase, in order."""
    numbers, sentences = iter(saliences), []
    for sentence, parse, phrases in zip(
        document.story.sentences, document.parses, document.phrases, strict=True
    ):
        owner = {
            i: value for phrase, value in zip(phrases, numbers, strict=False) for i in phrase.tokens
        }
        ends = [*(token.start for token in parse.tokens[1:]), len(sentence.text)]
        sentences.append(
            [(sentence.text[t.start : ends[i]], owner[i]) for i, t in enumerate(parse.tokens)]
        )
    return HTML(
        render("report/shaded.html", sentences=sentences, top=max(map(abs, saliences)) or 1)
    )


@styled
def differences(gaps: pd.Series, effect: Estimate, label: str, signature: str) -> Picture:
    picture = Picture(PAGE - 1, 2.4, signature)
    (axes,) = picture.panels()
    axes.hist(gaps, bins=min(41, 2 * len(gaps)), color="#bbbbbb")
    axes.axvspan(
        effect.low, effect.high, color=BLUE, alpha=0.6, lw=0, label="95% interval of the mean"
    )
    axes.axvline(0, color="black", lw=0.8)
    axes.set(xlabel=label, ylabel="Stories")
    axes.legend()
    return picture


@styled
def curves(frame: pd.DataFrame, marks: Mapping[str, float]) -> Picture:
    """A line for each column against the index, and a named upright line for each mark."""
    picture = Picture(PAGE - 1, 2.6)
    (axes,) = picture.panels()
    for name, colour in zip(frame, COLOURS, strict=False):
        axes.plot(frame.index, frame[name], color=colour, label=name)
    for (name, place), style in zip(marks.items(), ("--", ":"), strict=False):
        axes.axvline(place, color="black", ls=style, lw=0.8, label=name)
    axes.set(xlabel=frame.index.name, ylim=(0, 1))
    picture.legend(loc="outside right upper")
    return picture


@styled
def score_against_length(results: Results) -> Picture:
    means, picture = results.measures(DUC).mean(), Picture(PAGE - 1, 3.0, results.signature(DUC))
    (axes,) = picture.panels()
    for number, system in enumerate(scored(results, DUC)):
        look = {"color": COLOURS[number % len(COLOURS)], "marker": "osD^vP"[number % 6], "ls": ""}
        axes.plot(
            means["length words", system], means["rouge1 f", system], label=named(system), **look
        )
    axes.set(xlabel="Words a document", ylabel="ROUGE-1 F")
    picture.legend(loc="outside right upper")
    return picture


@styled
def against_the_margin(effects: Mapping[str, Estimate], margin: float, signature: str) -> Picture:
    picture = Picture(PAGE, 1.3 + 0.25 * len(effects), signature)
    (axes,) = picture.panels()
    dots(axes, range(len(effects)), list(effects.values()))
    name_rows(axes, list(effects))
    axes.axvline(0, color=GREY, label="No difference")
    axes.axvline(margin, color=RED, ls="--", label="The margin")
    axes.set(xlabel="Difference, with its 95% interval")
    picture.legend(loc="outside right upper")
    return picture
