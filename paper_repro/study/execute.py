"""Runs the notebooks that are stale, with papermill."""

import logging
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import WEIGHTS, write_text
from paper_repro.study import stages
from paper_repro.study.digests import code_digest, digest, file_digests
from paper_repro.study.notebooks import BUILDING
from paper_repro.study.run import ROOT, Run


def stale_notebooks(run: Run, last: str) -> Iterator[Path]:
    """Those up to `last`. Each is judged when its turn comes, after the ones before it ran."""
    for name in sorted({each.notebook for each in stages.STAGES.values() if each.notebook <= last}):
        source = ROOT / "notebooks" / f"{name}.ipynb"
        stale = stages.stale_stages(run, _own_stages(source))
        if stale or not stages.is_current(run, name, _origin(run, source)):
            for each in stale:
                stages.discard(run, each)
            yield source


def execute(source: Path, run: Run) -> None:
    import papermill
    from traitlets.config import Config

    folder = run.folder.relative_to(ROOT) if run.folder.is_relative_to(ROOT) else run.folder
    parameters = {"RUN": str(folder), **run.settings(source.stem).get("parameters", {})}
    # papermill would only warn, and run with the defaults.
    if unknown := sorted(set(parameters) - set(papermill.inspect_notebook(str(source)))):
        raise HighlightsError(f"{source}: its `parameters` cell lacks {', '.join(unknown)}.")
    stages.discard(run, source.stem)
    os.environ[BUILDING] = str(run.folder)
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
                extra_arguments=["--IPKernelApp.capture_fd_output=False"],
            )
    except papermill.PapermillExecutionError as error:
        if error.ename in ("HighlightsError", "SetupError"):
            raise HighlightsError(error.evalue) from None
        raise
    # Progress bars and timings say nothing to a later reader.
    notebook.metadata.pop("papermill", None)
    for number, cell in enumerate(notebook.cells):
        cell.id, cell.metadata = f"cell-{number}", {"tags": cell.metadata.get("tags", [])}
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    with stages.recording(run, source.stem, _origin(run, source)):
        write_text(run.folder / "notebooks" / source.name, nbformat.writes(notebook) + "\n")


def _own_stages(source: Path) -> list[str]:
    return [name for name, each in stages.STAGES.items() if each.notebook == source.stem]


def _origin(run: Run, source: Path) -> dict[str, Any]:
    # The worked examples use the shipped weights.
    weights = (path.relative_to(WEIGHTS) for path in WEIGHTS.glob("models/*"))
    return {
        "settings": digest([run.settings(source.stem), run.settings("06_cnn_rouge")["seed"]]),
        "inputs": stages.inputs(run, _own_stages(source)),
        "weights": file_digests(WEIGHTS, map(str, weights)),
        "code": code_digest("\n".join(cell.source for cell in nbformat.read(source, 4).cells)),
    }
