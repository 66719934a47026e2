"""Other people's systems, from SYSTEMS=dir: `dir/CORPUS/NAME.jsonl`, scored like our own."""

import re
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from paper_repro.core.errors import HighlightsError
from paper_repro.core.story import Story
from paper_repro.corpus.names import CONFIRM, DUC, MAIN, MODERN
from paper_repro.study.peers import read_outputs
from paper_repro.study.run import Run
from paper_repro.study.stages import stage
from paper_repro.study.trial import Outputs, score_all
from paper_repro.tool.systems import SYSTEMS

_CNN = (MAIN, CONFIRM, MODERN)


def find_systems(folder: Path, taken: Collection[str] = ()) -> dict[str, dict[str, Path]]:
    """The file of each system, by corpus and name. A file that would be passed over is an error."""
    found: dict[str, dict[str, Path]] = {}
    for path in sorted(folder.rglob("*")):
        *above, _ = parts = path.relative_to(folder).parts
        if path.is_dir() or any(part.startswith(".") for part in parts):
            continue
        corpus, name = "/".join(above).lower(), path.stem
        if not above and path.suffix.lower() != ".jsonl":
            continue  # notes
        if corpus not in (*_CNN, DUC) or path.suffix.lower() != ".jsonl":
            corpora = ", ".join([*_CNN, DUC])
            raise HighlightsError(
                f"{path}: expected CORPUS/NAME.jsonl, with CORPUS one of {corpora}."
            )
        if name.lower() in (*SYSTEMS, "reference", "articles", *taken):
            raise HighlightsError(f"{path}: the study has a system {name}. Rename the file.")
        if not re.fullmatch(r"[^\W_][\w .+-]*", name):
            raise HighlightsError(
                f"{path}: name the file with letters, digits, spaces and _.+- only."
            )
        found.setdefault(corpus, {})[name] = path
    if not found:
        raise HighlightsError(f"SYSTEMS={folder}: holds no CORPUS/NAME.jsonl.")
    return found


def lines_for(stories: Sequence[Story], path: Path, *, some: bool = False) -> Outputs:
    """The file's lines for each story. If the run has only `some` stories, it may have others."""
    given, wanted = read_outputs(path), {story.id: story for story in stories}
    missing, unknown = [n for n in wanted if n not in given], [n for n in given if n not in wanted]
    faults = [f"{len(missing)} of {len(wanted)} ids missing, first {n}" for n in missing[:1]]
    faults += [f"{len(unknown)} of its ids unknown, first {n}" for n in unknown[:1]]
    if missing or (unknown and not some):
        raise HighlightsError(f"{path}: {'; '.join(faults)}. The run's inputs/ has the stories.")
    if unknown:
        print(f"Warning: {path}: {faults[0]}. LIMIT leaves those out.", file=sys.stderr)
    return [given[name] for name in wanted]


@stage("outside")
def score_outside(run: Run) -> None:
    _score(run, _CNN)


@stage("outside-duc")
def score_outside_on_duc(run: Run) -> None:
    _score(run, (DUC,))


def _score(run: Run, corpora: Sequence[str]) -> None:
    given, some = run.settings("systems")["folder"], bool(run.settings("01_corpus")["limit"])
    for corpus, files in find_systems(Path(given["path"])).items() if given else ():
        if corpus in corpora and not run.has_stories(corpus):
            raise HighlightsError(f"{min(files.values())}: this run's DATA has no {corpus}.")
        if corpus in corpora:
            stories = run.stories(corpus, "test")
            outputs = {name: lines_for(stories, path, some=some) for name, path in files.items()}
            run.save_scores(corpus, score_all(stories, outputs, run.jobs, stemmed=corpus == MODERN))
