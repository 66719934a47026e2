"""The measurements: each system alone, our stages, and the command at scale."""

import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pandas as pd
import psutil

from paper_repro.core.files import write_text
from paper_repro.core.story import Record, Story
from paper_repro.ours.briefing import system
from paper_repro.parsing.parsers import make_parser
from paper_repro.reading.cleaning import clean
from paper_repro.tool.model_file import BRIEFING, load_model

_HERE = Path(__file__).parent

_STAGES = {
    "weigh": "weigh sentences, and judge their voice",
    "parse_all": "parse",
    "candidates": "propose and check",
    "harm": "grade cuts",
    "choose": "choose",
}


def peers_python(folder: Path) -> Path:
    """An environment of their own, because spaCy would import BART's PyTorch."""
    python, wanted = folder / "bin" / "python", (_HERE / "peers.txt").read_text()
    if not (done := folder / "peers.txt").exists() or done.read_text() != wanted:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run(
            [python, "-m", "pip", "install", "-q", "-r", _HERE / "peers.txt"], check=True
        )
        done.write_text(wanted)
    return python


def time_system(python: Path | str, system: str, stories: Sequence[Story], scratch: Path) -> Any:
    """On one thread. None if the system could not run."""
    given, result = _write_stories(scratch / "stories.jsonl", stories), scratch / "result.json"
    command = [
        str(part) for part in (python, _HERE / "worker.py", system, given, result, time.time())
    ]
    threads = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
    done = subprocess.run(command, env=os.environ | threads, capture_output=True, text=True)
    if done.returncode:
        print(f"{system} is left out: {done.stderr.strip().splitlines()[-1:]}", file=sys.stderr)
        return None
    return json.loads(result.read_text())


def time_stages(stories: Sequence[Story]) -> pd.DataFrame:
    model, parser = load_model(BRIEFING).briefing, make_parser("spacy")
    assert model
    system.brief(stories[0], model, parser)
    totals: dict[str, float] = defaultdict(float)

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*given: Any) -> Any:
            started = time.perf_counter()
            result = function(*given)
            totals[stage] += time.perf_counter() - started
            return result

        return call

    steps: Any = {name: timed(stage, getattr(system, name)) for name, stage in _STAGES.items()}
    with patch.multiple(system, **steps):
        for given in stories:
            story = timed("clean and split", clean)(Record(given.id, given.article))
            system.brief(story, model, parser)
    rows = [(stage, 1000 * seconds / len(stories)) for stage, seconds in totals.items()]
    return pd.DataFrame(rows, columns=["Stage", "ms a story"])


def time_command(
    stories: Sequence[Story], count: int, jobs: int, scratch: Path
) -> tuple[float, float]:
    """Seconds from start to exit, and the peak of the largest process in megabytes."""
    given = _write_stories(scratch / "archive.jsonl", list(islice(cycle(stories), count)))
    command = [Path(sys.executable).with_name("highlights"), given, "--jobs", str(jobs)]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([*command, "--output", scratch / "out.jsonl"], stderr=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            peak = max(peak, *(each.memory_info().rss for each in (process, *process.children())))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.25)
    if process.returncode:
        raise RuntimeError(f"`highlights` ended with status {process.returncode}.")
    return time.perf_counter() - started, peak / 1e6


def _write_stories(path: Path, stories: Sequence[Story]) -> Path:
    rows = (
        {"id": s.id, "article": s.article, "sentences": [x.text for x in s.sentences]}
        for s in stories
    )
    write_text(path, "".join(json.dumps(row) + "\n" for row in rows))
    return path
