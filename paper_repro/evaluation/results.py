"""A folder of scores and data, which holds no corpus text: a run's, or the committed one."""

from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from paper_repro.corpus.names import DUC, MAIN, MODERN
from paper_repro.errors import HighlightsError
from paper_repro.evaluation.rouge import METRICS
from paper_repro.files import read_json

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

    def measures(self, corpus: str) -> pd.DataFrame:
        """A row for each story. A column is a measure, such as "rouge1 f", and a system."""
        path = self.folder / "scores" / f"{corpus}.csv"
        content = path.read_bytes() if path.exists() else b""
        if self._measures.get(corpus, (None,))[0] != content:
            self._measures[corpus] = (
                content,
                self._widened(corpus, _checked(read_frame(path), path)),
            )
        return self._measures[corpus][1]

    def _widened(self, corpus: str, scores: pd.DataFrame) -> pd.DataFrame:
        wide = scores.pivot(index="story", columns=["metric", "system"], values=SCORE_COLUMNS[3:])
        names = [(f"{metric} {part}", system) for part, metric, system in wide.columns]
        wide.columns = pd.MultiIndex.from_tuples(names)
        lengths = self.data(f"lengths-{corpus}")
        lengths["tokens_a_line"] = lengths.tokens / lengths.lines.clip(lower=1)
        lengths = lengths.pivot(index="story", columns="system")
        lengths = lengths.rename(columns="length {}".format, level=0)
        return wide.join(lengths).sort_index(axis=1)

    def signature(self, corpus: str = MAIN) -> str:
        about, modern = self.about, corpus.startswith(MODERN)
        name = about["corpora"][MODERN if modern else MAIN]
        if corpus == DUC:
            name = f"{DUC}, trained on {name}"
        parser = about["modern_parser" if modern else "parser"]
        rouge = f"{'stemmed' if modern else 'unstemmed'}, L by line"
        mark = "SAMPLE of model-written stories, not a result | " * about["sample"]
        return f"{mark}corpus {name} | parser {parser} | ROUGE {rouge} | seed {about['seed']}"


def read_frame(path: Path) -> pd.DataFrame:
    names = {"story": str, "rater": str, "setting": str}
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
