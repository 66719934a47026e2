"""Table 4's questions as language models answered them, beside how far they agree with experts."""

from itertools import combinations

import pandas as pd

from paper_repro.corpus.names import CONFIRM
from paper_repro.report.names import interval, named
from paper_repro.report.table import Table
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.ratings import Ratings
from paper_repro.study.evaluation.results import Results
from paper_repro.study.people.rating import QUESTIONS


def model_table4(results: Results) -> Table:
    frame, check = results.data("model-table4"), results.data("model-table4-check")
    systems, columns = list(paper()["table4"]), {}
    for question in QUESTIONS:
        ratings = Ratings(frame, question, results.about["seed"])
        column = {named(s): "{:.2f} [{:.2f}, {:.2f}]".format(*ratings.mean(s)) for s in systems}
        for second, first in combinations(systems, 2):
            column[f"{named(first)} minus {named(second)}"] = interval(
                ratings.difference(first, second), 2
            )
        column["One rater's agreement with experts"] = _agreement(check[check.question == question])
        columns[question.title()] = column
    summaries = len(check[["story", "system"]].drop_duplicates())
    note = (
        f"Not people: {frame.rater.nunique()} language-model raters, blind, from 1 to 7, on "
        f"{frame.story.nunique()} stories. Lower verbosity is better. The 95% intervals redraw "
        "raters and stories. The last row is Spearman's rho with the mean of SummEval's experts "
        f"(Fabbri et al. 2021) on {summaries} other summaries, for fluency and relevance: the mean "
        "over our raters, and their range."
    )
    table = pd.DataFrame(columns).rename_axis("System").reset_index()
    return Table(
        "Table 4's questions, model-labelled", table, results.signature(CONFIRM, rouge=""), note
    )


def _agreement(check: pd.DataFrame) -> str:
    if check.empty:
        return "experts were not asked"
    each = pd.Series(
        [own.rating.corr(own.experts, "spearman") for _, own in check.groupby("rater")]
    )
    return f"{each.mean():.2f} ({each.min():.2f} to {each.max():.2f})"
