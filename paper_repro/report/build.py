"""Every table and figure, the verdicts and the report, from `scores/` and `data/` alone."""

from collections.abc import Callable
from functools import partial

from paper_repro.core.files import write_text
from paper_repro.core.templates import render
from paper_repro.corpus.names import CONFIRM, DUC, MAIN, MODERN
from paper_repro.report import (
    figures,
    model_raters,
    paper_tables,
    preferences,
    readings,
    study_tables,
    trees,
    verdicts,
)
from paper_repro.report.canvas import Picture
from paper_repro.report.names import METRICS, interval, outsiders
from paper_repro.report.table import Table
from paper_repro.study.evaluation.claims import COLUMNS, findings, judge
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.ratings import Ratings
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate

# Each with the scores or the data that it needs beyond the main experiment's.
_TABLES: dict[str, tuple[Callable[[Results], Table], str]] = {
    "table2": (paper_tables.table2, MAIN),
    "table3": (paper_tables.table3, MAIN),
    "table4": (paper_tables.table4, MAIN),
    "table5": (paper_tables.table5, MAIN),
    "table6": (paper_tables.table6, DUC),
    "table7": (paper_tables.table7, DUC),
    "cnn-rouge": (paper_tables.cnn_rouge, MAIN),
    "table3-confirm": (partial(paper_tables.table3, name=CONFIRM), CONFIRM),
    "cnn-rouge-confirm": (partial(paper_tables.cnn_rouge, corpus=CONFIRM), CONFIRM),
    "readings": (readings.readings_table, "readings"),
    "readings-one-change": (readings.one_change_table, "readings"),
    "table4-model": (model_raters.model_table4, "model-table4"),
    "your-systems": (study_tables.outsiders_table, "outsiders"),
    "tukey": (paper_tables.tukey_table, "ratings"),
    "training": (study_tables.training_table, MAIN),
    "ilp": (study_tables.ilp_table, MAIN),
    "duc-differences": (study_tables.differences_table, DUC),
    "ablations": (study_tables.ablation_table, "ablations"),
    "beyond": (study_tables.beyond_table, MODERN),
    "preference": (preferences.preference_table, "preferences"),
    "faults": (preferences.faults_table, "preferences"),
    "guards": (study_tables.guards_table, "guards"),
    "model-ratings": (study_tables.model_ratings_table, "model-ratings"),
}
_FIGURES: dict[str, tuple[Callable[[Results], Picture], str]] = {
    "figure1": (trees.figure1, MAIN),
    "figure2": (trees.figure2, MAIN),
    "figure3": (figures.figure3, MAIN),
    "table4": (figures.table4_figure, "ratings"),
    "table6": (figures.table6_figure, DUC),
    "table7": (figures.table7_figure, DUC),
    "readings": (readings.readings_figure, "readings"),
    "weights": (figures.weights_figure, MAIN),
    "ablations": (figures.ablations_figure, "ablations"),
    "beyond": (figures.beyond_figure, MODERN),
}


def build_report(results: Results) -> None:
    def available(needs: str) -> bool:
        if needs == "outsiders":
            return bool(outsiders(results))
        if needs == MODERN:  # Another system's scores may be there before ours.
            return results.has_scores(MODERN) and "coverage" in results.measures(MODERN)["rouge1 f"]
        return needs == MAIN or results.has_scores(needs) or results.has(needs)

    # All is computed before anything is written, so a bad score file changes nothing.
    for path in results.folder.glob("scores/*.csv"):
        results.measures(path.stem)
    claims = judge(results)
    tables = {name: make(results) for name, (make, needs) in _TABLES.items() if available(needs)}
    tables["claims"] = study_tables.claims_table(results, claims)
    tables["descriptive"] = verdicts.descriptive_table(results, claims)
    pictures = {name: make(results) for name, (make, needs) in _FIGURES.items() if available(needs)}
    report = render(
        "report/report.md",
        results=results,
        paper=paper(),
        claims=claims.set_index("id", drop=False),
        findings=findings(results),
        tables=tables,
        verdicts=verdicts,
        interval=interval,
        metrics=METRICS,
        gap=partial(study_tables.gap, results),
        gains=partial(readings.gains, results),
        cost=partial(_cost, results),
        model_gap=partial(_model_gap, results),
    )
    for path in [*results.folder.glob("tables/*"), *results.folder.glob("figures/*")]:
        if path.stem in (_TABLES.keys() | _FIGURES.keys()) - tables.keys() - pictures.keys():
            path.unlink()
    for name, table in tables.items():
        table.save(results.folder / "tables", name)
    for name, picture in pictures.items():
        picture.save(results.folder / "figures", name)
    claims.insert(len(COLUMNS), "signature", study_tables.claims_signature(results))
    write_text(
        results.folder / "claims.csv",
        claims.to_csv(index=False, float_format="%.4f", lineterminator="\n"),
    )
    write_text(results.folder / "README.md", report)


def _model_gap(results: Results) -> Estimate:
    ratings = Ratings(results.data("model-table4"), "grammaticality", results.about["seed"])
    return ratings.difference("phrase", "reference")


def _cost(results: Results, group: str, against: str = "phrase") -> str:
    """What an ablation does to ROUGE-1 F: one interval, or the range over its settings."""
    if not results.has("ablations"):
        return "not run"
    rows = results.data("ablations")
    rows = rows[rows.group == group][[f"{against}_{part}" for part in Estimate._fields]]
    if len(rows) == 1:
        return interval(Estimate(*rows.iloc[0]))
    values = rows.iloc[:, 0]
    return f"{values.min():+z.3f} to {values.max():+z.3f}" if len(rows) else "not run"
