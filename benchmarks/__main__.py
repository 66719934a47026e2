"""Runs the benchmark and writes its page. Only a full run on real stories goes to docs/."""

import os
import platform
import re
import sys
import tempfile
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd
import psutil

from benchmarks.measure import peers_python, time_command, time_stages, time_system
from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import write_text
from paper_repro.core.story import Story
from paper_repro.corpus import cnn
from paper_repro.corpus.names import MODERN
from paper_repro.corpus.sample import sample_records
from paper_repro.reading.cleaning import clean
from paper_repro.report.canvas import BLUE, ORANGE, Picture, styled
from paper_repro.report.names import METRICS as METRIC_NAMES
from paper_repro.report.preferences import preference_table
from paper_repro.report.table import Table
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.rouge import METRICS
from paper_repro.study.peers import read_peer
from paper_repro.study.trial import score
from paper_repro.study.variables import read_variables
from paper_repro.tool.settings import OFFERED

_STORIES, _BART_STORIES = 300, 4
_PEERS = {"lexrank": "LexRank (sumy)", "bart": "BART"}


def main() -> None:
    variables = read_variables(os.environ)
    if variables.corpus:
        raise HighlightsError("The benchmark takes DATA=dir or DATA=sample, and not CORPUS.")
    stories = _stories(variables.data)[: variables.limit or _STORIES]
    full = bool(variables.data) and not (variables.limit or variables.results)
    folder = Path("docs") if full else variables.results or Path("runs/benchmark")
    print("This takes about 20 minutes, and PyTorch and BART need 8 GB of disk.", file=sys.stderr)
    peers = peers_python(Path("runs/peers"))
    corpus = f"{MODERN} test" if variables.data else "SAMPLE of model-written stories"
    signature = f"{len(stories)} stories, {corpus} | parser spacy | ROUGE stemmed | {_hardware()}"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        timed = {
            system: time_system(sys.executable, system, stories, scratch) for system in OFFERED
        }
        timed["lexrank"] = time_system(peers, "lexrank", stories, scratch)
        timed["bart"] = time_system(peers, "bart", stories[:_BART_STORIES], scratch)
        small = 200 if full else len(stories)
        sizes = [(small, 1), (10 * small, 1), (10 * small, 2)]
        scale = [(*size, *time_command(stories, *size, scratch)) for size in sizes]
    stored = variables.data / "peers" / "bart.jsonl" if variables.data else None
    systems = _compare(stories, timed, read_peer(stored) if stored and stored.exists() else {})
    scaling = pd.DataFrame(scale, columns=["Stories", "Jobs", "Seconds", "Peak MB a process"])
    scaling["Stories a second"] = scaling.Stories / scaling.Seconds
    scaling["Against the row above"] = scaling["Stories a second"].pct_change() + 1
    whole = {"Peak MB": 0, "Peak MB a process": 0, "ROUGE stories": 0, "Stories a second": 2}
    decimals = {
        **dict.fromkeys([*systems, *scaling], 2),
        **dict.fromkeys(METRIC_NAMES.values(), 3),
        **whole,
    }
    note = (
        "One thread each, from raw text, after the first story. LexRank and BART get our cleaned "
        "sentences for free. Cold start runs from launch to the first result. BART is timed on "
        f"{_BART_STORIES - 1} stories; its ROUGE is from stored output where DATA has it. "
        "ROUGE and readers disagree: the next table, from `results/`, is the better guide."
    )
    tables = [
        Table("Systems", systems, signature, note, decimals),
        preference_table(Results(Path("results"))),
        Table(
            "Where `briefing` spends its time",
            time_stages(stories),
            signature,
            "",
            {"ms a story": 1},
        ),
        Table(
            "The command at scale",
            scaling,
            signature,
            "Start-up included. The stories repeat.",
            decimals,
        ),
    ]
    _plot(systems, signature).save(folder, "benchmark")
    (folder / "benchmark.pdf").unlink()
    head = "# Speed and memory\n\n`make benchmark DATA=dir` writes this page.\n\n"
    head += "![Quality against cost](benchmark.png)\n"
    write_text(folder / "benchmark.md", "\n".join([head, *(table.markdown() for table in tables)]))
    print(f"Wrote {folder / 'benchmark.md'}.")


def _stories(data: Path | None) -> list[Story]:
    if data is None:
        return [clean(record) for record in sample_records()]
    listed = [e for e in cnn.listed_stories() if (e.corpus, e.split) == (MODERN, "test")]
    if not (found := cnn.select(cnn.local_sources(data), listed)):
        raise HighlightsError(f"{data}: it lacks the {MODERN} test stories.")
    return list(found.values())


def _compare(
    stories: list[Story], timed: dict[str, Any], bart: dict[str, list[str]]
) -> pd.DataFrame:
    rows = []
    for system, run in ((name, run) for name, run in timed.items() if run):
        outputs = run["outputs"]
        if system == "bart" and all(story.id in bart for story in stories):
            outputs = [bart[story.id] for story in stories]
        scores = score(stories[: len(outputs)], outputs, stemmed=True).groupby("metric").f.mean()
        seconds = fmean(run["seconds"])
        rows.append(
            {
                "System": _PEERS.get(system, system),
                "Stories a second": 1 / seconds,
                "ms a story": 1000 * seconds,
                "Time against coverage": seconds / fmean(timed["coverage"]["seconds"]),
                "Cold start, s": run["cold"],
                "Peak MB": run["megabytes"],
                **{METRIC_NAMES[metric]: scores[metric] for metric in METRICS},
                "ROUGE stories": len(outputs),
            }
        )
    return pd.DataFrame(rows)


@styled
def _plot(systems: pd.DataFrame, signature: str) -> Picture:
    picture = Picture(4.6, 2.9, signature)
    (axes,) = picture.panels()
    for name, cost, quality in systems[["System", "ms a story", "ROUGE-1"]].to_numpy():
        peer = name in _PEERS.values()
        axes.plot(cost, quality, "s" if peer else "o", color=ORANGE if peer else BLUE)
        axes.annotate(name, (cost, quality), (6, 0), textcoords="offset points", va="center")
    axes.set(xscale="log", xlabel="Milliseconds a story, on one core", ylabel="ROUGE-1 F")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(0.14)
    return picture


def _hardware() -> str:
    described = Path("/proc/cpuinfo")
    named = described.exists() and re.search(r"model name\s*: (.*)", described.read_text())
    memory = psutil.virtual_memory().total / 2**30
    return f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB"


if __name__ == "__main__":
    try:
        main()
    except HighlightsError as error:
        sys.exit(f"Error: {error}")
