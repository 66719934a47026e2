"""A run's folder, where a stage loads and saves. Corpus text stays in `work/` and `inputs/`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_json, write_json, write_text
from paper_repro.core.story import Sentence, Story
from paper_repro.corpus.names import CONFIRM, MAIN
from paper_repro.ours.coverage.concepts import ConceptModel
from paper_repro.paper.parameters import Parameters
from paper_repro.paper.salience import PaperModel
from paper_repro.parsing.shipped import ShippedParser
from paper_repro.study.evaluation.results import LENGTH_COLUMNS, SCORE_COLUMNS, Results, read_frame
from paper_repro.study.workers import shared_parser
from paper_repro.tool.model_file import load_model

SPLITS = ("train", "development", "test")
ROOT = Path(__file__).resolve().parents[2]


class Run(Results):
    def settings(self, stage: str) -> dict[str, Any]:
        return read_json(self.folder / "settings" / f"{stage}.json", "settings")

    @cached_property
    def about(self) -> dict[str, Any]:
        """What a signature names. The last stage stores it, so that `results/` stands alone."""
        stories = self.facts("stories")
        parsers = {"parser": self.parser(), "modern_parser": self.parser(modern=True)}
        return {
            **{key: stories[key] for key in ("corpora", "sample")},
            **{key: f"{parser.name} {parser.version}" for key, parser in parsers.items()},
            "seed": self.settings("06_cnn_rouge")["seed"],
        }

    @property
    def jobs(self) -> int:
        return int(self.settings("machine")["jobs"])

    def save_facts(self, name: str, facts: dict[str, Any]) -> None:
        write_json(self.folder / "data" / f"{name}.json", name, facts)

    def save_data(self, name: str, frame: pd.DataFrame) -> pd.DataFrame:
        _write_frame(self.folder / "data" / f"{name}.csv", frame)
        return frame

    def save_work(self, name: str, content: dict[str, Any]) -> None:
        write_json(self.folder / "work" / f"{name}.json", "work", content, indent=None)

    def work(self, name: str) -> dict[str, Any]:
        return read_json(self._needed(f"{name}.json"), "work")

    def save_stories(
        self, name: str, stories: Sequence[Story], captions: Sequence[int | None]
    ) -> None:
        self.save_work(
            name, {"stories": [astuple(s)[:5] for s in stories], "captions": list(captions)}
        )

    def stories(self, corpus: str, split: str, *, captions: bool = False) -> list[Story]:
        stored, stories = self.work(f"{corpus}-{split}"), []
        for row, caption in zip(stored["stories"], stored["captions"], strict=True):
            name, article, sentences, title, references = row
            kept = (Sentence(*s) for i, s in enumerate(sentences) if captions or i != caption)
            stories.append(Story(name, article, tuple(kept), title, tuple(map(tuple, references))))
        return stories

    def has_stories(self, corpus: str) -> bool:
        return (self.folder / "work" / f"{corpus}-test.json").exists()

    def cnn_corpora(self) -> list[str]:
        """Those of the paper's experiment."""
        return [corpus for corpus in (MAIN, CONFIRM) if self.has_stories(corpus)]

    def save_inputs(self, corpus: str) -> None:
        """The cleaned test stories, for other people's systems."""
        rows = []
        for story in self.stories(corpus, "test"):
            paragraphs = groupby(story.sentences, lambda sentence: sentence.paragraph)
            article = "\n\n".join(" ".join(s.text for s in each) for _, each in paragraphs)
            rows.append(json.dumps({"id": story.id, "article": article}) + "\n")
        write_text(self.folder / "inputs" / f"{corpus}.jsonl", "".join(rows))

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
        settings = self.settings("02_phrases")
        name = settings["modern_parser" if modern else "parser"]
        return shared_parser(name, self.jobs, settings.get("reparse", False))

    def paper_model(self, modern: bool = False) -> PaperModel:
        model = load_model(self._needed(f"model-{self.parser(modern).name}.json")).paper
        assert model
        return model

    def coverage_model(self) -> ConceptModel | None:
        path = self.folder / "work" / "model-coverage.json"
        return load_model(path).coverage if path.exists() else None

    def parameters(self) -> Parameters:
        return Parameters(**self.facts("decoding")["parameters"])

    def save_scores(self, corpus: str, scores: dict[str, pd.DataFrame]) -> None:
        for system, frame in scores.items():
            path = self.folder / "work" / "scores" / corpus / f"{system}.csv"
            _write_frame(path, frame.assign(system=system))
        self.gather_scores()

    def gather_scores(self) -> None:
        """Several stages add systems to one corpus, so its file is put together from parts."""
        for stale in [*self.folder.glob("scores/*.csv"), *self.folder.glob("data/lengths-*.csv")]:
            stale.unlink()
        for folder in sorted(self.folder.glob("work/scores/*")):
            if parts := sorted(folder.glob("*.csv"), key=lambda path: path.stem):
                frame = pd.concat(map(read_frame, parts))
                _write_frame(self.folder / "scores" / f"{folder.name}.csv", frame[SCORE_COLUMNS])
                self.save_data(f"lengths-{folder.name}", frame[LENGTH_COLUMNS].drop_duplicates())

    def _needed(self, name: str) -> Path:
        if not (path := self.folder / "work" / name).exists():
            raise HighlightsError(
                f"{path}: missing. Run the earlier notebooks or `make reproduce`."
            )
        return path


def _output_name(corpus: str, system: str) -> str:
    return f"output-{system}" if corpus == MAIN else f"output-{corpus}-{system}"


def _write_frame(path: Path, frame: pd.DataFrame) -> None:
    write_text(path, frame.to_csv(index=False, float_format="%.6g", lineterminator="\n"))
