"""Runs one notebook with papermill, and remembers which files it made."""

import logging
import sys
import tempfile
from pathlib import Path

from paper_repro.errors import HighlightsError
from paper_repro.files import read_json, write_json, write_text

_OWN_FOLDERS = ("work", "data")
_REPORTED = ("scores", "tables", "figures", "claims.csv", "README.md", "model.json")


def execute(source: Path, folder: Path) -> None:
    import nbformat
    import papermill
    from traitlets.config import Config

    stage, target = source.stem, folder / "notebooks" / source.name
    settings = read_json(folder / "settings" / f"{stage}.json", "settings")
    parameters = {"RUN": str(folder), **settings.get("parameters", {})}
    # papermill would only warn, and run with the defaults.
    if unknown := set(parameters) - set(papermill.inspect_notebook(str(source))):
        raise HighlightsError(
            f"{source}: its `parameters` cell lacks {', '.join(sorted(unknown))}."
        )
    target.unlink(missing_ok=True)
    for name in _made(folder, stage).get("own", ()):
        (folder / name).unlink(missing_ok=True)
    before = _stamps(folder, _OWN_FOLDERS)
    logging.getLogger("papermill").setLevel(logging.ERROR)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            notebook = papermill.execute_notebook(
                source,
                Path(scratch, source.name),
                parameters,
                progress_bar=False,
                stderr_file=sys.stderr,
                # Files in a private folder in place of TCP ports.
                config=Config(KernelManager={"transport": "ipc", "ip": f"{scratch}/kernel"}),
            )
    except papermill.PapermillExecutionError as error:
        if error.ename in ("HighlightsError", "SetupError"):
            raise HighlightsError(error.evalue) from None
        raise
    finally:
        own = {n: t for n, t in _stamps(folder, _OWN_FOLDERS).items() if before.get(n) != t}
        shown = sorted(_stamps(folder, _REPORTED)) if stage.endswith("verdict") else []
        write_json(_record(folder, stage), "made", {"own": own, "shown": shown})
    # Progress bars and timings say nothing to a later reader.
    notebook.metadata.pop("papermill", None)
    for number, cell in enumerate(notebook.cells):
        cell.id, cell.metadata = f"cell-{number}", {"tags": cell.metadata.get("tags", [])}
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    write_text(target, nbformat.writes(notebook) + "\n")


def forget_if_outputs_changed(folder: Path) -> None:
    """A stage runs again if a file that it made was deleted, or rewritten from JupyterLab."""
    now = _stamps(folder, _OWN_FOLDERS)
    for notebook in (folder / "notebooks").glob("*.ipynb"):
        made = _made(folder, notebook.stem)
        changed = any(now.get(name) != stamp for name, stamp in made.get("own", {}).items())
        if changed or not all((folder / name).exists() for name in made.get("shown", ())):
            notebook.unlink()


def _record(folder: Path, stage: str) -> Path:
    return folder / "settings" / f"{stage}.made"


def _made(folder: Path, stage: str) -> dict[str, dict[str, int]]:
    return read_json(_record(folder, stage), "made") if _record(folder, stage).exists() else {}


def _stamps(folder: Path, names: tuple[str, ...]) -> dict[str, int]:
    paths = (path for name in names for path in (folder / name, *(folder / name).rglob("*")))
    # Lengths are gathered anew by several stages, so they belong to none.
    files = (path for path in paths if path.is_file() and not path.name.startswith("lengths-"))
    return {str(path.relative_to(folder)): path.stat().st_mtime_ns for path in files}
