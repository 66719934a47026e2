"""Other people's systems, from SYSTEMS=dir: `dir/CORPUS/NAME.jsonl`, scored like our own."""

import re
import sys
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from paper_repro.core.errors import HighlightsError
from paper_repro.core.story import Story
from paper_repro.corpus.names import MODERN
from paper_repro.study.controls import CONTROLS
from paper_repro.study.corpus import CORPORA
from paper_repro.study.peers import read_outputs
from paper_repro.study.run import Scores
from paper_repro.study.trial import Outputs, score_all
from paper_repro.tool.systems import SYSTEMS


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
        if corpus not in CORPORA or path.suffix.lower() != ".jsonl":
            corpora = ", ".join(CORPORA)
            raise HighlightsError(
                f"{path}: expected CORPUS/NAME.jsonl, with CORPUS one of {corpora}."
            )
        if name.lower() in (*SYSTEMS, *CONTROLS, "reference", "articles", *taken):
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
        raise HighlightsError(f"{path}: {'; '.join(faults)}. `make inputs` has the stories.")
    if unknown:
        print(f"Warning: {path}: {faults[0]}. LIMIT leaves those out.", file=sys.stderr)
    return [given[name] for name in wanted]


def score_outside(
    folder: Path, stories_of: Callable[[str], Sequence[Story]], *, some: bool = False
) -> Scores:
    """`stories_of` gives a corpus's test stories, or none."""
    scores = {}
    for corpus, files in find_systems(folder).items():
        if not (stories := stories_of(corpus)):
            raise HighlightsError(f"{min(files.values())}: this DATA has no {corpus}.")
        outputs = {name: lines_for(stories, path, some=some) for name, path in files.items()}
        scores[corpus] = score_all(stories, outputs, stemmed=corpus == MODERN)
    return scores
