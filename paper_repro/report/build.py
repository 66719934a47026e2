"""Every table and figure, the verdicts and the report, from `scores/` and `data/` alone."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import pandas as pd

from paper_repro.core.files import write_text
from paper_repro.core.templates import render
from paper_repro.corpus.names import CONFIRM, DUC, MAIN, MODERN
from paper_repro.report import (
    beyond_tables,
    duc_figures,
    figures,
    model_raters,
    paper_tables,
    preferences,
    readings,
    study_tables,
    summary,
    trees,
    verdicts,
)
from paper_repro.report.canvas import styled
from paper_repro.report.names import METRICS, interval, outsiders
from paper_repro.report.table import Table
from paper_repro.study.ablations import ABLATED
from paper_repro.study.evaluation.claims import VERDICTS, findings, judge, judge_readings
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.ratings import Ratings
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate

# Each with what it needs: a corpus's scores, a file of `data/`, or a name in `_available`.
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
    "descriptive": (verdicts.descriptive_table, MAIN),
    "gain": (study_tables.split_table, "controls"),
    "readings": (readings.readings_table, "readings"),
    "readings-one-change": (readings.one_change_table, "readings"),
    "hinge": (readings.hinge_table, "hinge"),
    "ties": (readings.ties_table, "ties"),
    "table4-model": (model_raters.model_table4, "model-table4"),
    "grammar": (study_tables.grammar_table, "grammar"),
    "your-systems": (study_tables.outsiders_table, "outsiders"),
    "tukey": (paper_tables.tukey_table, "ratings"),
    "training": (study_tables.training_table, MAIN),
    "links": (study_tables.links_table, "links"),
    "ilp": (study_tables.ilp_table, MAIN),
    "duc-differences": (study_tables.differences_table, DUC),
    "ablations": (study_tables.ablation_table, "ablations"),
    "objections": (study_tables.objections_table, "objections"),
    "beyond": (beyond_tables.beyond_table, "our systems"),
    "preference": (preferences.preference_table, "preferences"),
    "faults": (preferences.faults_table, "preferences"),
    "guards": (beyond_tables.guards_table, "guards"),
    "model-ratings": (beyond_tables.model_ratings_table, "model-ratings"),
}
_FIGURES: dict[str, tuple[Callable[[Results], Any], str]] = {
    "figure1": (trees.figure1, MAIN),
    "figure2": (trees.figure2, MAIN),
    "figure3": (figures.figure3, "cnn"),
    "table4": (figures.table4_figure, "ratings"),
    "table6": (styled(duc_figures.table6_figure), DUC),
    "table7": (styled(duc_figures.table7_figure), DUC),
    "readings": (readings.readings_figure, "readings"),
    "weights": (figures.weights_figure, MAIN),
    "ablations": (figures.ablations_figure, "ablations"),
    "beyond": (figures.beyond_figure, MODERN),
}
_OF_SCORES = (
    "your-systems",
    "cnn-rouge",
    "cnn-rouge-confirm",
    "table6",
    "table7",
    "figure3",
    "beyond",
)


def build_report(results: Results) -> None:
    # All is computed before anything is written, so a bad score file changes nothing.
    tables, pictures = _compute(results, _TABLES.keys() | _FIGURES.keys())
    crossed = judge_readings(results) if results.has("readings") else {}
    claims, explained = _claims(results, crossed), verdicts.claims_table(results, None, crossed)
    report = render(
        "report/report.md",
        results=results,
        paper=paper(),
        claims=claims.set_index("id", drop=False),
        findings=findings(results),
        readings=crossed,
        tables=tables | {"main": verdicts.claims_table(results, "main", crossed)},
        verdicts=verdicts,
        summary=summary,
        interval=interval,
        estimate=Estimate,
        metrics=METRICS,
        ablated=ABLATED,
        gap=partial(study_tables.gap, results),
        gains=partial(readings.gains, results),
        cost=partial(_cost, results),
        model_gap=partial(_model_gap, results),
    )
    _save(results, tables, pictures)
    explained.save(results.folder / "tables", "claims", csv=False)
    rows = claims.to_csv(index=False, float_format="%.4f", lineterminator="\n")
    write_text(results.folder / "claims.csv", rows)
    write_text(results.folder / "README.md", report)


def build_scores(results: Results) -> str:
    """For `make score`: what follows from scores alone. Returns the paired tests."""
    tables, pictures = _compute(results, _OF_SCORES)
    _save(results, tables, pictures)
    shown = [table.markdown() for name, table in tables.items() if name != "your-systems"]
    shown += [f"![{name}](figures/{name}.png)\n" for name in pictures]
    yours = tables["your-systems"].markdown()
    write_text(results.folder / "README.md", "\n".join(["# Your systems\n", yours, *shown]))
    return yours


def _compute(results: Results, names: Collection[str]) -> tuple[dict[str, Table], dict[str, Any]]:
    for path in results.folder.glob("scores/*.csv"):
        results.measures(path.stem)
    available = _available(results)
    tables, pictures = (
        {n: make(results) for n, (make, needs) in each.items() if n in names and needs in available}
        for each in (_TABLES, _FIGURES)
    )
    return tables, pictures


def _available(results: Results) -> set[str]:
    found = {
        path.stem for path in [*results.folder.glob("data/*"), *results.folder.glob("scores/*")]
    }

    def scored(system: str, corpus: str) -> bool:
        return corpus in found and system in results.measures(corpus)["rouge1 f"]

    derived = {
        "cnn": scored("lead", results.deciding),
        "controls": scored("lead-matched", results.deciding),
        "our systems": scored("coverage", MODERN) and scored("coverage", MAIN),
        "outsiders": bool(outsiders(results)),
    }
    return found | {name for name, there in derived.items() if there}


def _save(results: Results, tables: dict[str, Table], pictures: dict[str, Any]) -> None:
    for folder, made, known in (
        ("tables", tables, [*_TABLES, "claims"]),
        ("figures", pictures, _FIGURES),
    ):
        for path in results.folder.glob(f"{folder}/*"):
            if path.stem in known and path.stem not in made:
                path.unlink()
        for name, each in made.items():
            each.save(results.folder / folder, name)


def _claims(results: Results, crossed: dict[str, pd.Series]) -> pd.DataFrame:
    """The rows of claims.csv."""
    claims, across = judge(results).assign(signature=verdicts.claims_signature(results)), {}
    for name, own in crossed.items():
        across[name] = {"readings_agree": (own == own.iloc[0]).sum(), "readings": len(own)}
        across[name] |= {f"readings_{verdict}": (own == verdict).sum() for verdict in VERDICTS}
        across[name]["depends_on"] = " ".join(verdicts.choices_that_matter(own))
    counts = ["readings_agree", "readings", *(f"readings_{verdict}" for verdict in VERDICTS)]
    added = pd.DataFrame.from_dict(across, orient="index", columns=[*counts, "depends_on"])
    return claims.join(added, on="id").astype(dict.fromkeys(counts, "Int64"))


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
