"""A run's folder. Corpus text stays in `work/`, which is never published."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import Parallel, delayed
from tqdm import tqdm

from paper_repro.corpus.story import Sentence, Story
from paper_repro.errors import HighlightsError
from paper_repro.evaluation.results import Results
from paper_repro.files import read_json, write_json, write_text
from paper_repro.salience.model import load_model
from paper_repro.salience.svm import PaperModel
from paper_repro.syntax.cache import CachedParser
from paper_repro.syntax.document import Document, analyse
from paper_repro.syntax.parse import Parser, one_line
from paper_repro.syntax.parsers import make_parser

SPLITS = ("train", "development", "test")
ROOT = Path(__file__).parents[2]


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
        write_frame(self.folder / "data" / f"{name}.csv", frame)
        return frame

    def save_work(self, name: str, content: dict[str, Any]) -> None:
        write_json(self.folder / "work" / f"{name}.json", "work", content, indent=None)

    def work(self, name: str) -> dict[str, Any]:
        return read_json(self._needed(f"{name}.json"), "work")

    def save_stories(
        self, name: str, stories: Sequence[Story], captions: Sequence[int | None]
    ) -> None:
        self.save_work(name, {"stories": [astuple(s) for s in stories], "captions": list(captions)})

    def stories(self, corpus: str, split: str, *, captions: bool = False) -> list[Story]:
        stored, stories = self.work(f"{corpus}-{split}"), []
        for row, caption in zip(stored["stories"], stored["captions"], strict=True):
            name, article, sentences, title, references = row
            kept = (Sentence(*s) for i, s in enumerate(sentences) if captions or i != caption)
            stories.append(Story(name, article, tuple(kept), title, tuple(map(tuple, references))))
        return stories

    def has_stories(self, corpus: str) -> bool:
        return (self.folder / "work" / f"{corpus}-test.json").exists()

    def parser(self, modern: bool = False) -> CachedParser:
        """The run's parser, or the one for the comparison with today's systems."""
        name = self.settings("02_phrases")["modern_parser" if modern else "parser"]
        return _cached_parser(name, self.jobs)

    def documents(
        self, corpus: str, split: str, *, modern: bool = False, captions: bool = False
    ) -> list[Document]:
        changed = self._needed(f"{corpus}-{split}.json").stat().st_mtime_ns
        return _documents(self.folder, corpus, split, self.parser(modern), captions, changed)

    def paper_model(self, modern: bool = False) -> PaperModel:
        model = load_model(self._needed(f"model-{self.parser(modern).name}.json")).paper
        assert model
        return model

    def spread(self, task: Callable[..., Any], arguments: Sequence[Any], what: str) -> list[Any]:
        """`task(run, argument)` for each argument, over JOBS processes."""
        parallel = Parallel(self.jobs, return_as="generator", batch_size=1)
        done = parallel(delayed(task)(self, argument) for argument in arguments)
        return list(progress(done, what, len(arguments)))

    def _needed(self, name: str) -> Path:
        path = self.folder / "work" / name
        if not path.exists():
            raise HighlightsError(
                f"{path}: missing. Run the earlier notebooks, or `make reproduce`."
            )
        return path


def progress(items: Iterable[Any], what: str, total: int | None = None) -> Iterator[Any]:
    return iter(tqdm(items, what, total, mininterval=2, delay=2, ncols=90))


def parse_ahead(parser: CachedParser, stories: Iterable[Story]) -> None:
    """All missing sentences in one go, because Java takes seconds to start."""
    missing = parser.missing(one_line(s.text) for story in stories for s in story.sentences)
    for _ in progress(parser.analyse(missing), f"Parsing ({parser.name})", len(missing)):
        pass


def write_frame(path: Path, frame: pd.DataFrame) -> None:
    write_text(path, frame.to_csv(index=False, float_format="%.6g", lineterminator="\n"))


@cache
def _cached_parser(name: str, jobs: int) -> CachedParser:
    return CachedParser(make_parser(name, jobs))


@lru_cache(maxsize=6)
def _documents(
    folder: Path, corpus: str, split: str, parser: Parser, captions: bool, _changed: int
) -> list[Document]:
    return [
        analyse(story, parser) for story in Run(folder).stories(corpus, split, captions=captions)
    ]
