"""Systems side by side on any stories, with the shipped weights and no run."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import WEIGHTS
from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.core.templates import render
from paper_repro.corpus.sample import sample_records
from paper_repro.paper.document import analyse
from paper_repro.paper.generation import decode_phrases, score_phrases
from paper_repro.paper.parameters import Parameters
from paper_repro.paper.phrase_ilp import Extension
from paper_repro.study.evaluation.results import LENGTH_COLUMNS, SAMPLE, SCORE_COLUMNS
from paper_repro.study.evaluation.rouge import METRICS
from paper_repro.study.evaluation.significance import SEED, estimate, p_value
from paper_repro.study.trial import Outputs, score_all, write_texts, writer
from paper_repro.study.workers import parse_ahead, sentences_of, shared_parser
from paper_repro.tool.model_file import load_model
from paper_repro.tool.systems import SYSTEMS, Resources, is_ours

_NAMES = [name for name, each in SYSTEMS.items() if not each.tuning and not each.titles]
_DUC_ID = re.compile(r"d\d{3}/.+")


@dataclass(frozen=True)
class PhraseSystem:
    extend: Extension | None
    parameters: Parameters

    def lines(self, resources: Resources, story: Story) -> list[str]:
        assert resources.parser and resources.paper
        document = analyse(story, resources.parser, resources.paper.counting)
        scored = score_phrases(document, resources.paper)
        outcome = decode_phrases(document, scored, self.parameters, extend=self.extend)
        return [line.text for line in outcome.lines]


System = str | PhraseSystem | Callable[[Story], Iterable[Any]] | Mapping[str, Iterable[Any]]


def phrase_system(extend: Extension | None = None, **limits: Any) -> PhraseSystem:
    """The paper's model for `compare`, with other limits or with constraints of your own.

    `extend(model, x, phrases)` gets SCIP's model, each phrase's variable, and the phrases.
    """
    return PhraseSystem(extend, Parameters(**limits))


@dataclass(frozen=True, repr=False)
class Compared:
    """`scores` has the columns of `results/scores/`, and `lines` each system's by story id."""

    stories: Sequence[Story]
    lines: dict[str, dict[str, Sequence[str]]]
    scores: pd.DataFrame
    lengths: pd.DataFrame
    signature: str
    seed: int

    def summary(self) -> pd.DataFrame:
        """F with its 95% interval, and the paired difference from the first system."""
        f = self.scores.pivot(index="story", columns=["metric", "system"], values="f")
        first, rows = next(iter(self.lines)), []
        # Documents of one DUC topic resemble each other.
        by_topic = all(_DUC_ID.fullmatch(story.id) for story in self.stories)
        for metric in METRICS:
            for name in self.lines:
                own, gaps = f[metric, name], f[metric, name] - f[metric, first]
                row = [metric, name, self.lengths.words[self.lengths.system == name].mean()]
                row += estimate(own, self.seed, by_topic=by_topic)
                if name != first:
                    row += estimate(gaps, self.seed, by_topic=by_topic)
                    row.append(p_value(gaps, self.seed, by_topic=by_topic))
                rows.append(row + [None] * (10 - len(row)))
        columns = ["metric", "system", "words", "f", "low", "high", "gain", "gain_low", "gain_high"]
        return pd.DataFrame(rows, columns=[*columns, "p"])

    def changed(self, first: str, second: str) -> pd.DataFrame:
        """The stories where two systems differ, by the second one's gain in ROUGE-1 F."""
        f = self.scores.query("metric == 'rouge1'").set_index(["system", "story"]).f
        rows = []
        for story in self.stories:
            old, new = self.lines[first][story.id], self.lines[second][story.id]
            if old != new:
                gain = f[second, story.id] - f[first, story.id]
                lost, won = [x for x in old if x not in new], [x for x in new if x not in old]
                rows.append((story.id, gain, " • ".join(lost), " • ".join(won)))
        frame = pd.DataFrame(rows, columns=["story", "gain", f"only {first}", f"only {second}"])
        return frame.sort_values("gain", ascending=False).set_index("story")

    def __repr__(self) -> str:
        return f"{self.summary().round(4).to_string(index=False, na_rep='')}\n{self.signature}"

    def _repr_html_(self) -> str:
        rows = self.summary().itertuples()
        first = next(iter(self.lines))
        return render("study/compared.html", rows=rows, first=first, signature=self.signature)


def compare(
    stories: Sequence[Story],
    systems: Mapping[str, System],
    *,
    parser: str | None = None,
    model: str | Path | None = None,
    stemmed: bool = False,
    seed: int = SEED,
) -> Compared:
    """ROUGE for each system, and paired tests against the first.

    A system is a name, a function from a story to its lines, a mapping from ids to lines, or a
    `phrase_system`. The parser is Stanford's where its parses are at hand, and else spaCy.
    """
    if not stories or not systems:
        raise HighlightsError("There is nothing to compare: give stories and at least one system.")
    if bare := [story.id for story in stories if not story.references]:
        raise HighlightsError(f"{len(bare)} stories have no highlights to score by: {bare[0]}.")
    parser = parser or parser_at_hand(stories).name
    outputs = {name: _write(name, each, stories, parser, model) for name, each in systems.items()}
    scored = score_all(stories, outputs, stemmed=stemmed)
    rows = pd.concat([each.assign(system=name) for name, each in scored.items()], ignore_index=True)
    ids = [story.id for story in stories]
    parts = [SAMPLE] if set(ids) <= {record.id for record in sample_records()} else []
    parts += [f"{len(ids)} stories", f"parser {parser}"]
    parts += [f"ROUGE {'stemmed' if stemmed else 'unstemmed'}, L by line", f"seed {seed}"]
    lines = {name: dict(zip(ids, each, strict=True)) for name, each in outputs.items()}
    lengths = rows[LENGTH_COLUMNS].drop_duplicates()
    return Compared(stories, lines, rows[SCORE_COLUMNS], lengths, " | ".join(parts), seed)


def parser_at_hand(stories: Sequence[Story]) -> Parser:
    stanford = shared_parser("stanford")
    return shared_parser("spacy") if stanford.missing(sentences_of(stories)) else stanford


def shipped_resources(system: str, parser: str, model: str | Path | None = None) -> Resources:
    """As in the study, our own systems parse with spaCy where it is installed."""
    if is_ours(system) and find_spec("en_core_web_sm"):
        parser = "spacy"
    own = load_model(Path(model)) if model else None
    paper = _shipped("stanford" if parser == "stanford" else "spacy").paper
    coverage, briefing = _shipped("coverage").coverage, _shipped("briefing").briefing
    resources = Resources(shared_parser(parser), paper, coverage, briefing)
    return replace(resources, **{k: v for k, v in own._asdict().items() if v}) if own else resources


_shipped = cache(lambda name: load_model(WEIGHTS / f"{name}.json"))


def _write(
    name: str, system: System, stories: Sequence[Story], parser: str, model: str | Path | None
) -> Outputs:
    if isinstance(system, str) and system not in _NAMES:
        raise HighlightsError(f"There is no system {system!r}. There are: {', '.join(_NAMES)}.")
    if isinstance(system, str | PhraseSystem):
        known = system if isinstance(system, str) else "phrase"
        resources = shipped_resources(known, parser, model)
        if SYSTEMS[known].weights == "paper":
            parse_ahead(shared_parser(parser), stories)
        if isinstance(system, str):
            return write_texts({name: writer(system, resources)}, stories)[name]
        return [system.lines(resources, story) for story in stories]
    if isinstance(system, Mapping):
        if missing := [story.id for story in stories if story.id not in system]:
            raise HighlightsError(f"{name}: {len(missing)} ids are missing, first {missing[0]}.")
        given = [system[story.id] for story in stories]
    else:
        given = [system(story) for story in stories]
    return [_lines(name, story, each) for story, each in zip(stories, given, strict=True)]


def _lines(name: str, story: Story, given: Any) -> list[str]:
    """Texts, or things with a `text`: a story's sentences, or what `highlight` returns."""
    lines = given.splitlines() if isinstance(given, str) else given
    if isinstance(lines, Iterable):
        texts = [getattr(line, "text", line) for line in lines]
        if all(isinstance(text, str) for text in texts):
            return [" ".join(text.split()) for text in texts if text.strip()]
    raise HighlightsError(f"{name}: expected a list of lines for {story.id}, not {given!r:.60}.")
