"""Short fingerprints of values, files and code."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from paper_repro.core.files import WEIGHTS, read_text

_PACKAGE = WEIGHTS.parent
_IMPORT = re.compile(r"(?m)^ *(?:from|import) paper_repro([\w.]*)(?: import (\([^)]*|.*))?")


def digest(value: object) -> str:
    data = value if isinstance(value, bytes) else repr(value).encode()
    return hashlib.sha256(data).hexdigest()[:16]


def file_digests(folder: Path, names: Iterable[str]) -> dict[str, str]:
    return {n: digest((folder / n).read_bytes()) for n in sorted(names) if (folder / n).exists()}


@cache
def code_digest(source: str) -> str:
    """Of the source, every module of ours that it reaches, and the data files that those name."""
    texts, reached = [source], set[Path]()
    for text in texts:
        for path in _imported(text) - reached:
            reached.add(path)
            # A highlight imports the view only to draw itself.
            texts.append(read_text(path).replace("from paper_repro.tool.view import", ""))
    named = "".join(texts)
    # The other weights are what a run makes, not what it reads.
    trained = [WEIGHTS / name for name in ("briefing.json", "habits.json")]
    files = [*WEIGHTS.glob("*.*"), *_PACKAGE.glob("*/templates/*"), *trained]
    reached |= {path for path in files if f'{path.name}"' in named}
    return digest([source, *(digest(path.read_bytes()) for path in sorted(reached))])


def _imported(source: str) -> set[Path]:
    found = set()
    for module, names in _IMPORT.findall(source):
        base = _PACKAGE.joinpath(*module.split("."))
        found |= {base.with_suffix(".py"), base / "__init__.py"}
        found |= {base / f"{name}.py" for name in re.findall(r"\w+", names)}
    return {path for path in found if path.is_file()}
