"""The notebooks as a reader meets them: in a fresh clone, with no run, no corpus and no Java."""

import os
import shutil

import nbformat
import pytest
from conftest import ROOT
from nbclient import NotebookClient

NUMBERED = sorted(ROOT.glob("notebooks/[01]*.ipynb"))
# What each invites its reader to change.
CHANGES = {
    "01": ("Two tugs reached", "Three boats reached"),
    "02": ("But whites remain less optimistic, the survey found.", "The mayor resigned on Friday."),
    "03": ("must_overlap = 0.5", "must_overlap = 0.9"),
    "04": ("penalty = 4", "penalty = 16"),
    "05": ("total_tokens = 75", "total_tokens = 20"),
    "06": ('"phrase", "lead"  #', '"sentence", "phrase"  #'),
    "07": ("length = 20", "length = 50"),
    "08": ("raters = 6", "raters = 34"),
    "09": ('example_story("ferry")', 'example_story("chess")'),
    "10": ("margin = 0.01", "margin = 0.05"),
}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in ("paper_repro", "parses", "results", "notebooks"):
        shutil.copytree(ROOT / name, folder / name)
    # Java may be in the environment itself, where no PATH can hide it.
    (folder / "sitecustomize.py").write_text("import shutil\nshutil.which = lambda *_, **__: None")
    return folder


def files(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.stat().st_mtime_ns for path in found if path.is_file()}


def run_all(notebook, folder, cache):
    environment = os.environ | {"PYTHONPATH": str(folder), "STORY_HIGHLIGHTS_CACHE": str(cache)}
    NotebookClient(notebook).execute(cwd=str(folder / "notebooks"), env=environment)
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


@pytest.mark.parametrize("path", NUMBERED, ids=lambda path: path.stem)
def test_a_notebook_runs_alone_with_a_change_and_writes_nothing(clone, tmp_path, path):
    (old, new), before = CHANGES[path.name[:2]], files(clone)
    notebook = nbformat.read(path, 4)
    (cell,) = (cell for cell in notebook.cells if cell.cell_type == "code" and old in cell.source)
    cell.source = cell.source.replace(old, new) if path.name[:2] != "02" else cell.source
    first, *_, last = outputs = run_all(notebook, clone, tmp_path)
    assert "the committed ones" in first.data["text/markdown"] and last.data["text/markdown"]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert files(clone) == before


@pytest.mark.spacy
def test_a_readers_own_sentence_gets_its_own_parse(clone, tmp_path):
    notebook = nbformat.reads(NUMBERED[1].read_text().replace(*CHANGES["02"]), 4)
    printed = "".join(output.get("text", "") for output in run_all(notebook, clone, tmp_path))
    assert "The mayor resigned.\nThe mayor resigned on Friday.\n" in printed


def test_by_hand_a_notebook_leaves_a_run_alone(sample_run, clone, tmp_path):
    text = NUMBERED[4].read_text().replace(*CHANGES["05"])
    notebook, before = (
        nbformat.reads(text.replace("RUN = None", f"RUN = '{sample_run}'"), 4),
        files(sample_run),
    )
    first, *_, last = run_all(notebook, clone, tmp_path)
    assert "SAMPLE" in first.data["text/markdown"] and "sample" in last.data["text/markdown"]
    assert files(sample_run) == before


def test_source_notebooks_have_no_outputs_and_the_executed_ones_are_theirs():
    for path in NUMBERED:
        source, executed = (
            nbformat.read(p, 4).cells for p in (path, ROOT / "results/notebooks" / path.name)
        )
        assert not any(cell.get("outputs") for cell in source)
        assert {cell.source for cell in source} <= {cell.source for cell in executed}
