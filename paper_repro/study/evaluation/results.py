"""A folder of scores and data, which holds no corpus text: a run's, or the committed one."""

from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_json
from paper_repro.corpus.names import CONFIRM, MAIN, MODERN
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.rouge import METRICS

ROOT = Path(__file__).resolve().parents[3]
COMMITTED = ROOT / "results"
SAMPLE = "SAMPLE of model-written stories, not a result"
SCORE_COLUMNS = ["story", "system", "metric", "precision", "recall", "f"]
LENGTH_COLUMNS = ["story", "system", "lines", "tokens", "words"]


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._measures: dict[str, tuple[bytes, pd.DataFrame]] = {}

    @cached_property
    def about(self) -> dict[str, Any]:
        return self.facts("run")

    def has(self, name: str) -> bool:
        return any((self.folder / "data").glob(f"{name}.*"))

    def has_scores(self, corpus: str) -> bool:
        return (self.folder / "scores" / f"{corpus}.csv").exists()

    def facts(self, name: str) -> dict[str, Any]:
        return read_json(self.folder / "data" / f"{name}.json", name)

    def data(self, name: str) -> pd.DataFrame:
        return read_frame(self.folder / "data" / f"{name}.csv")

    def readings(self) -> pd.DataFrame:
        rows = self.data("readings")
        return (
            rows if "labels" in rows else rows.assign(labels="overlap")
        )  # an older run had one kind

    @property
    def rules(self) -> dict[str, float]:
        """The level of the tests, and the smallest effect that matters, by what is measured."""
        stated = paper()["rules"]
        return {"alpha": stated["alpha"], **stated["margins"], **self.about.get("rules", {})}

    def measures(self, corpus: str) -> pd.DataFrame:
        """A row for each story. A column is a measure, such as "rouge1 f", and a system."""
        path = self.folder / "scores" / f"{corpus}.csv"
        content = path.read_bytes() if path.exists() else b""
        if self._measures.get(corpus, (None,))[0] != content:
            scores = _checked(read_frame(path), path)
            self._measures[corpus] = content, widen(scores, self.data(f"lengths-{corpus}"))
        return self._measures[corpus][1]

    @property
    def deciding(self) -> str:
        """The CNN corpus that decides the claims."""
        return CONFIRM if self.has_scores(CONFIRM) else MAIN

    def signature(self, *corpora: str, rouge: str | None = None) -> str:
        """With `rouge=""` for a table that has no ROUGE in it."""
        about, corpora = self.about, corpora or (MAIN,)
        modern = {corpus: corpus.startswith(MODERN) for corpus in corpora}
        names = [about["corpora"].get(MODERN if modern[c] else c, c) for c in modern]
        if MAIN not in corpora and not all(modern.values()):
            names[-1] += f", trained on {about['corpora'][MAIN]}"
        kinds = sorted(set(modern.values()))

        def by_corpus(usual: str, on_modern: str) -> str:
            if len(kinds) > 1:
                return f"{usual}, but {on_modern} on {MODERN}"
            return on_modern if kinds[0] else usual

        parts = [SAMPLE] if about["sample"] else []
        parts.append(f"corpus {', '.join(dict.fromkeys(names))}")
        if parser := about.get("parser"):
            parts.append(f"parser {by_corpus(parser, about.get('modern_parser', parser))}")
        if rouge != "":
            parts.append(f"ROUGE {rouge or by_corpus('unstemmed', 'stemmed')}, L by line")
        return " | ".join([*parts, f"seed {about['seed']}"])


def load_results(folder: str | Path | None = None) -> Results:
    """The committed results, or those of a run, such as "runs/latest"."""
    found = ROOT / Path(folder or COMMITTED).expanduser()
    if not (found / "data" / "run.json").exists():
        raise HighlightsError(f"{found}: no results are there. `make reproduce` writes them.")
    return Results(found)


def widen(scores: pd.DataFrame, lengths: pd.DataFrame) -> pd.DataFrame:
    """From rows of scores and lengths to the form of `Results.measures`."""
    wide = scores.pivot(index="story", columns=["metric", "system"], values=SCORE_COLUMNS[3:])
    names = [(f"{metric} {part}", system) for part, metric, system in wide.columns]
    wide.columns = pd.MultiIndex.from_tuples(names)
    lengths = lengths[LENGTH_COLUMNS].drop_duplicates()
    lengths = lengths.assign(tokens_a_line=lengths.tokens / lengths.lines.clip(lower=1))
    lengths = lengths.pivot(index="story", columns="system").rename(
        columns="length {}".format, level=0
    )
    # Rows that were added to the scores by hand have no lengths.
    wanted = pd.MultiIndex.from_product([lengths.columns.unique(0), wide.columns.unique(1)])
    return wide.join(lengths.reindex(columns=wanted)).sort_index(axis=1)


def read_frame(path: Path) -> pd.DataFrame:
    names = dict.fromkeys(("story", "system", "rater", "setting"), str)
    try:
        return pd.read_csv(path, dtype=names, keep_default_na=False, na_values=[""])
    except FileNotFoundError:
        raise HighlightsError(f"{path}: missing. `make reproduce` writes it.") from None
    except ValueError as error:
        raise HighlightsError(f"{path}: not a readable table ({error}).") from None


def _checked(scores: pd.DataFrame, path: Path) -> pd.DataFrame:
    if list(scores.columns) != SCORE_COLUMNS or scores.empty:
        raise HighlightsError(f"{path}: expected rows under the header {','.join(SCORE_COLUMNS)}.")
    values = scores[SCORE_COLUMNS[3:]].apply(pd.to_numeric, errors="coerce")
    faults = {
        "a score is not between 0 and 1": ~(values.ge(0) & values.le(1)).all(axis=1),
        "the metric is unknown": ~scores.metric.isin(METRICS),
        "this story, system and metric are there twice": scores.duplicated(SCORE_COLUMNS[:3]),
    }
    for fault, rows in faults.items():
        if rows.any():
            raise HighlightsError(f"{path}, line {rows.idxmax() + 2}: {fault}.")
    wanted = {(story, metric) for story in scores.story for metric in METRICS}
    for system, rows in scores.groupby("system"):
        if missing := wanted - set(zip(rows.story, rows.metric, strict=True)):
            story, metric = min(missing)
            raise HighlightsError(
                f"{path}: the systems cover different stories. "
                f"{system} has no {metric} for {story}."
            )
    return scores
