"""A run's folder, where a notebook loads and saves. Git ignores the parts with corpus text."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import private_folder, read_json, write_json, write_text
from paper_repro.core.story import Sentence, Story
from paper_repro.corpus.names import CONFIRM, MAIN
from paper_repro.paper.parameters import Parameters
from paper_repro.paper.phrases import OWN_TOKENS
from paper_repro.paper.salience import PaperModel
from paper_repro.parsing.shipped import ShippedParser
from paper_repro.study.evaluation.results import LENGTH_COLUMNS, SCORE_COLUMNS, Results, read_frame
from paper_repro.study.workers import shared_parser
from paper_repro.tool.model_file import Model, load_model, save_model
from paper_repro.tool.systems import Resources

SPLITS = ("train", "development", "test")
Scores = Mapping[str, Mapping[str, pd.DataFrame]]
"""By corpus and system."""


class Run(Results):
    def clear(self) -> None:
        """New stories make all that followed from the old ones stale."""
        for name in ("work", "data", "scores", "records"):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        vars(self).pop("about", None)

    def describe(self, **facts: Any) -> None:
        """Adds to `about`, which signatures and later notebooks read."""
        self.save_facts("run", (self.about if self.has("run") else {}) | facts)
        vars(self).pop("about", None)

    def save_facts(self, name: str, facts: dict[str, Any] | None) -> None:
        """With None, an earlier file of that name is removed."""
        path = self.folder / "data" / f"{name}.json"
        if facts is None:
            path.unlink(missing_ok=True)
        else:
            write_json(path, name, facts)

    def save_data(self, name: str, frame: pd.DataFrame | None) -> None:
        """With None, an earlier file of that name is removed."""
        path = self.folder / "data" / f"{name}.csv"
        if frame is None:
            path.unlink(missing_ok=True)
        else:
            _write_frame(path, frame)

    def save_work(self, name: str, content: dict[str, Any]) -> None:
        path = private_folder(self.folder / "work") / f"{name}.json"
        write_json(path, "work", content, indent=None)

    def work(self, name: str) -> dict[str, Any]:
        return read_json(self._needed(f"{name}.json"), "work")

    def save_stories(
        self, corpus: str, split: str, stories: Sequence[Story], captions: Sequence[int | None] = ()
    ) -> None:
        rows = [(s.id, s.article, s.sentences, s.title, s.references) for s in stories]
        captions = captions or [None] * len(stories)
        self.save_work(f"{corpus}-{split}", {"stories": rows, "captions": captions})

    def stories(self, corpus: str, split: str, *, captions: bool = False) -> list[Story]:
        stored, stories = self.work(f"{corpus}-{split}"), []
        for row, caption in zip(stored["stories"], stored["captions"], strict=True):
            name, article, sentences, title, references = row
            kept = (Sentence(*s) for i, s in enumerate(sentences) if captions or i != caption)
            stories.append(Story(name, article, tuple(kept), title, tuple(map(tuple, references))))
        return stories

    def has_stories(self, corpus: str) -> bool:
        saved = (self.folder / "work" / f"{corpus}-test.json").exists()
        return saved and bool(self.work(f"{corpus}-test")["stories"])

    def cnn_corpora(self) -> list[str]:
        """Those of the paper's experiment."""
        return [corpus for corpus in (MAIN, CONFIRM) if self.has_stories(corpus)]

    def save_outputs(self, corpus: str, outputs: Mapping[str, Sequence[Sequence[str]]]) -> None:
        for system, lines in outputs.items():
            self.save_work(_output_name(corpus, system), {"lines": lines})

    def output(self, corpus: str, system: str) -> list[list[str]]:
        """The lines of each test story."""
        if system == "reference":
            return [list(story.references[0]) for story in self.stories(corpus, "test")]
        return self.work(_output_name(corpus, system))["lines"]

    def parser(self, modern: bool = False) -> ShippedParser:
        """The run's parser, or the one for the comparison with today's systems."""
        name, _version = self.about["modern_parser" if modern else "parser"].split()
        return shared_parser(name, self.about.get("reparse", False))

    @property
    def merge(self) -> str:
        return self.about.get("merge", OWN_TOKENS)

    def save_model(self, model: PaperModel) -> None:
        save_model(Model(paper=model), self.folder / "work" / f"model-{model.parser}.json")

    def paper_model(self, modern: bool = False) -> PaperModel:
        model = load_model(self._needed(f"model-{self.parser(modern).name}.json")).paper
        assert model
        return model

    def resources(self, modern: bool = False) -> Resources:
        """What the paper's systems work with, as this run set it."""
        parameters = Parameters(**self.facts("decoding")["parameters"])
        return Resources(self.parser(modern), self.paper_model(modern), parameters=parameters)

    def save_scores(self, part: str, scores: Scores) -> None:
        """Several notebooks add systems to one corpus, so its file is put together from parts."""
        path = private_folder(self.folder / "work") / "scores" / f"{part}.csv"
        frames = [
            frame.assign(corpus=corpus, system=system)
            for corpus, systems in scores.items()
            for system, frame in systems.items()
        ]
        path.unlink(missing_ok=True)
        if frames:
            _write_frame(path, pd.concat(frames))
        for stale in [*self.folder.glob("scores/*.csv"), *self.folder.glob("data/lengths-*.csv")]:
            stale.unlink()
        if parts := [read_frame(each) for each in sorted(path.parent.glob("*.csv"))]:
            for corpus, rows in pd.concat(parts).groupby("corpus"):
                rows = rows.sort_values("system", kind="stable")
                _write_frame(self.folder / "scores" / f"{corpus}.csv", rows[SCORE_COLUMNS])
                self.save_data(f"lengths-{corpus}", rows[LENGTH_COLUMNS].drop_duplicates())

    def _needed(self, name: str) -> Path:
        if not (path := self.folder / "work" / name).exists():
            raise HighlightsError(f"{path}: missing. `make reproduce` writes it.")
        return path


def _output_name(corpus: str, system: str) -> str:
    return f"output-{system}" if corpus == MAIN else f"output-{corpus}-{system}"


def _write_frame(path: Path, frame: pd.DataFrame) -> None:
    write_text(path, frame.to_csv(index=False, float_format="%.6g", lineterminator="\n"))
