"""Stage 6: ROUGE for each story and system, gathered into `scores/`."""

from collections.abc import Sequence

import pandas as pd

from paper_repro.corpus.story import Story
from paper_repro.evaluation.results import LENGTH_COLUMNS, MAIN, SCORE_COLUMNS, read_frame
from paper_repro.evaluation.rouge import rouge
from paper_repro.study.run import Run, write_frame
from paper_repro.words import count_tokens, count_words

Outputs = Sequence[Sequence[str]]
"""The lines of each story."""


def score_main(run: Run) -> None:
    stories = run.stories(MAIN, "test")
    for name in ("lead", "sentence", "phrase", "phrase-calibrated"):
        save_scores(run, MAIN, name, score(stories, run.work(f"output-{name}")["lines"]))
    gather_scores(run)


def score(stories: Sequence[Story], outputs: Outputs, *, stemmed: bool = False) -> pd.DataFrame:
    """A row for each story and metric, with the output's length."""
    rows = []
    for story, lines in zip(stories, outputs, strict=True):
        text = " ".join(lines)
        length = (len(lines), count_tokens(text), count_words(text))
        scores = rouge(story.references or [()], lines, stemmed=stemmed)
        rows += [(story.id, metric, *found, *length) for metric, found in scores.items()]
    return pd.DataFrame(rows, columns=["story", *SCORE_COLUMNS[2:], *LENGTH_COLUMNS[2:]])


def save_scores(run: Run, corpus: str, system: str, scores: pd.DataFrame) -> None:
    write_frame(
        run.folder / "work" / "scores" / corpus / f"{system}.csv", scores.assign(system=system)
    )


def gather_scores(run: Run) -> None:
    """Several stages add systems to one corpus, so its file is put together from their parts."""
    for stale in [*run.folder.glob("scores/*.csv"), *run.folder.glob("data/lengths-*.csv")]:
        stale.unlink()
    for folder in sorted((run.folder / "work" / "scores").iterdir()):
        if parts := [
            read_frame(path) for path in sorted(folder.glob("*.csv"), key=lambda p: p.stem)
        ]:
            frame = pd.concat(parts)
            write_frame(run.folder / "scores" / f"{folder.name}.csv", frame[SCORE_COLUMNS])
            run.save_data(f"lengths-{folder.name}", frame[LENGTH_COLUMNS].drop_duplicates())
