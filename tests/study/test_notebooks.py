"""The notebooks as a reader meets them: by hand, in a clone, with no corpus and no Java."""

import os
import shutil

import nbformat
import pytest
import yaml
from conftest import ROOT
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from paper_repro.core.files import write_text
from paper_repro.corpus.sample import sample_records
from paper_repro.reading.cleaning import clean
from paper_repro.study.prepare import _parameter_files
from paper_repro.study.run import Run
from paper_repro.study.variables import Params, Variables

NUMBERED = {path.name[:2]: path for path in sorted(ROOT.glob("notebooks/[01]*.ipynb"))}
EXAMPLE = '"But whites remain less optimistic, the survey found."'


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in ("paper_repro", "parses", "results", "notebooks", "scripts", "training"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "Makefile", folder)
    # Java may be in the environment itself, where no PATH can hide it.
    (folder / "sitecustomize.py").write_text("import shutil\nshutil.which = lambda *_, **__: None")
    return folder


def files(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def by_hand(clone, number, changes, run=None):
    """The scratch run, and all that the notebook showed."""
    notebook = nbformat.read(NUMBERED[number], 4)
    for old, new in (changes | ({"RUN = None": f"RUN = {str(run)!r}"} if run else {})).items():
        (cell,) = (c for c in notebook.cells if c.cell_type == "code" and old in c.source)
        cell.source = cell.source.replace(old, new)
    environment = os.environ | {
        "PYTHONPATH": str(clone),
        "STORY_HIGHLIGHTS_CACHE": str(clone / "c"),
    }
    NotebookClient(notebook).execute(cwd=str(clone / "notebooks"), env=environment)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    kinds = ("text/markdown", "text/html")
    shown = [o.get("text") or "".join(o.get("data", {}).get(k, "") for k in kinds) for o in outputs]
    return Run(clone / "runs/scratch" / NUMBERED[number].stem), "\n".join(shown)


@pytest.mark.spacy
def test_in_a_fresh_clone_a_notebook_builds_what_it_needs(clone):
    changes = {EXAMPLE: '"The mayor resigned on Friday."', '"own tokens"': '"subtree"'}
    run, shown = by_hand(clone, "02", changes)
    assert "The mayor resigned.\nThe mayor resigned on Friday.\n" in shown
    assert run.merge == "subtree" and "model-written sample" in shown
    with pytest.raises(CellExecutionError, match="A sentence is empty"):
        by_hand(clone, "02", {EXAMPLE: '""'}, run=clone / "runs/scratch/sample")


def test_a_changed_cell_changes_the_result_and_leaves_the_run_alone(clone, sample_run):
    before = files(sample_run)
    run, shown = by_hand(clone, "05", {"max_tokens = 28": "max_tokens = 7"}, sample_run)
    assert "(1c) max_tokens = 7 is below (1d) min_tokens = 8" in shown
    assert run.output("cnn-2007", "phrase") == run.output("cnn-2007", "lead")
    assert run.output("cnn-2007", "phrase") != Run(sample_run).output("cnn-2007", "phrase")
    assert files(sample_run) == before


def test_duc_is_scored_by_topic_and_with_titles(clone, sample_run, tmp_path):
    """Each abstract is its document's first three sentences, so the lead is perfect."""
    for number, record in enumerate(sample_records()[:4]):
        texts, name = [each.text for each in clean(record).sentences], f"AP-000{number}"
        body = "".join(f'<s num="1">{text}</s>' for text in texts)
        head = f'<HEAD><s num="0">{record.title}</s></HEAD>'
        path = tmp_path / f"docs.with.sentence.breaks/d06{number}j/{name}.S"
        write_text(path, f"<DOC>{head}<TEXT>{body}</TEXT></DOC>")
        abstract = f'<SUM DOCREF="{name}">{" ".join(texts[:3])}</SUM>'
        write_text(tmp_path / f"summaries/d06{number}jb/perdocs", abstract)
    run, shown = by_hand(clone, "07", {"duc = None": f"duc = {str(tmp_path)!r}"}, sample_run)
    scores = run.measures("duc2002")
    assert list(scores.index) == [f"d06{n}/AP-000{n}" for n in range(4)]
    assert (scores["rouge1 f", "lead"] == 1).all() and (scores["rouge1 f", "phrase"] < 1).all()
    assert scores["length words", "phrase-100"].between(80, 100).all()
    assert "F on 4 documents" in shown and run.has_scores("cnn-2007")


def test_a_stricter_test_changes_the_committed_verdicts(clone):
    before = files(clone / "results")
    _, shown = by_hand(clone, "10", {"alpha = 0.05": "alpha = 0.0001"})
    assert "beats the lead is inconclusive" in shown and "the whole claim" in shown
    assert files(clone / "results") == before


def test_every_parameter_that_make_passes_is_in_its_cell_with_that_default(tmp_path):
    everything = Params(**Params().model_dump() | {"table7_documents": str(tmp_path)})
    for name in ("human/alignments.jsonl", "duc2002/x", "peers/x", "cnn/train.jsonl"):
        write_text(tmp_path / name, "")
    folders = dict.fromkeys(("data", "corpus", "labels", "ratings"), tmp_path)
    variables = Variables(params=everything, parser="spacy", limit=2, reparse=True, **folders)
    passed, seen = _parameter_files(variables, "stanford"), set()
    for path in NUMBERED.values():
        (cell,) = (
            c for c in nbformat.read(path, 4).cells if "parameters" in c.metadata.get("tags", ())
        )
        exec(cell.source, {}, defaults := {})
        given = yaml.safe_load(passed[path.stem])
        assert given.keys() <= defaults.keys()
        for name in given.keys() & Params.model_fields.keys() - {"table7_documents"}:
            assert defaults[name] == getattr(Params(), name)
        seen |= given.keys()
    assert Params.model_fields.keys() - seen == {"rated_systems", "rated_stories", "raters"}


def test_source_notebooks_have_no_outputs_and_the_executed_ones_are_theirs():
    for path in NUMBERED.values():
        source, executed = (
            nbformat.read(p, 4).cells for p in (path, ROOT / "results/notebooks" / path.name)
        )
        assert not any(cell.get("outputs") for cell in source)
        assert [cell.source for cell in source] == [cell.source for cell in executed]
