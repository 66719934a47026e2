"""The two promises to users of commit ad289f3.

`released/` has its notebooks, and files that it wrote from the sample stories: a run, a parse
cache, an interrupted batch, and forms saved with made-up answers.
"""

import json
import shutil
import tarfile
from dataclasses import astuple
from inspect import signature

import nbformat
import pandas as pd
import pytest
from conftest import ROOT
from test_tool import command

from paper_repro import Highlight, Highlights, highlight
from paper_repro.corpus.cnn import rewrite_lists
from paper_repro.corpus.sample import sample_records
from paper_repro.paper.parameters import Parameters
from paper_repro.parsing.cache import CachedParser
from paper_repro.parsing.parsers import parse_all
from paper_repro.parsing.stanford import StanfordParser
from paper_repro.reading.cleaning import clean
from paper_repro.report.build import build_report
from paper_repro.study.evaluation.results import Results
from paper_repro.study.people.labels import read_labels
from paper_repro.study.people.rating import read_key, read_ratings
from paper_repro.study.prepare import open_run
from paper_repro.study.variables import read_variables

RELEASED, STORY = ROOT / "tests" / "released", sample_records()[0]


@pytest.fixture
def stored(tmp_path):
    with tarfile.open(RELEASED / "stored.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def run_notebook(name, folder, **changes):
    scope = {}
    for cell in nbformat.read(RELEASED / "notebooks" / f"{name}.ipynb", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, scope)
            scope |= {"RUN": str(folder), **changes}


@pytest.mark.spacy
def test_its_notebooks_run_in_order_on_its_run(stored):
    before = (stored / "run/scores/cnn-2007.csv").read_text()
    for path in sorted(RELEASED.glob("notebooks/*.ipynb")):
        run_notebook(path.stem, stored / "run")
    after = (stored / "run/scores/cnn-2007.csv").read_text()
    then, now = ({tuple(row.split(",")[:3]) for row in text.split()} for text in (before, after))
    assert then <= now and {system for _, system, _ in now - then} == {"briefing"}
    assert "SAMPLE" in (stored / "run/README.md").read_text()


def test_an_edited_notebook_cannot_mix_two_settings_in_a_report(sample_run, tmp_path):
    folder = shutil.copytree(sample_run, tmp_path / "run")
    run_notebook("05_decoding", folder, total_tokens=20)
    with pytest.raises(ValueError, match="the result of 0.* no longer follows"):
        run_notebook("10_verdict", folder)
    assert (folder / "claims.csv").read_bytes() == (sample_run / "claims.csv").read_bytes()


@pytest.mark.parametrize("system", ["phrase", "sentence"])
def test_its_model_gives_the_same_highlights(stored, system):
    options = {"system": system, "parser": "stanford", "model": stored / "run/model.json"}
    lines = highlight(STORY.article, title=STORY.title, **options)
    assert isinstance(lines, Highlights) and isinstance(lines[0], Highlight)
    assert list(map(str, lines)) == json.loads((stored / "highlights.json").read_text())[system]


def test_its_model_still_selects_coverage(stored):
    lines = highlight(STORY.article, parser="stanford", model=stored / "run/model.json")
    assert lines.to_dict()["system"] == "coverage" and len(lines) >= 3


def test_its_scores_and_data_give_a_report_with_its_files_and_columns(stored):
    build_report(Results(stored / "run"))
    claims = pd.read_csv(stored / "run/claims.csv")
    assert len(claims) >= 25 and " ".join(claims).startswith(
        "id claim verdict section decided_by effect low high p_holm depends_on_length "
        "kindest_verdict kindest_effect kindest_low kindest_high signature"
    )
    for name, columns in json.loads((RELEASED / "columns.json").read_text()).items():
        assert set(columns) <= set(pd.read_csv(ROOT / "results" / name)), name


def test_its_labels_and_ratings_open_whole(stored):
    labels = read_labels(stored / "labels", open_run(stored / "run").stories("cnn-2007", "train"))
    assert [each.label for each in labels] == [1, 2, 3, 3] * 2
    ratings = read_ratings(stored / "ratings", read_key(stored / "ratings/key.csv"))
    assert sorted(ratings.rating) == sorted(1 + n % 7 for n in range(27))


def test_its_parse_cache_opens_whole(stored, monkeypatch, written):
    monkeypatch.setenv("STORY_HIGHLIGHTS_CACHE", str(stored / "cache"))
    monkeypatch.setattr(StanfordParser, "analyse", None)
    sentences = [sentence.text for sentence in clean(STORY).sentences]
    assert parse_all(CachedParser(StanfordParser()), sentences) == parse_all(written, sentences)


def test_its_batch_resumes(stored):
    output = stored / "batch/out.jsonl"
    before = output.read_text()
    assert (
        command(stored / "batch/in.jsonl", "--system=lead", "--output", output, "--resume")[0] == 0
    )
    assert output.read_text().startswith(before) and output.read_text().count("\n") == 3


def test_its_flags_arguments_targets_and_parameters(tmp_path, make):
    flags = "system parser model format count max-words max-chars no-compress text-field"
    flags += " title-field id-field jobs output resume scheduler version"
    shown = command("--help")[1].split()
    assert all(f"--{flag}" in shown for flag in flags.split())
    keywords = "title system parser model count max_words max_chars compress"
    signature(highlight).bind("", **dict.fromkeys(keywords.split()))
    signature(rewrite_lists).bind(folder=tmp_path)
    assert astuple(Parameters(4, 75, 8, 28, 5, 3, 0.0))[:7] == astuple(Parameters())[:7]
    names = "DATA CORPUS PARSER PARAMS LIMIT JOBS RESULTS LABELS RATINGS"
    variables = [f"{name}=x" for name in names.split()]
    make("-n", "reproduce", "test", "figures", "lab", "annotate", "study", "benchmark", *variables)
    whole = "max_highlights total_tokens min_tokens max_tokens topic_words baseline_sentences"
    given = dict.fromkeys(
        f"{whole} offset must_overlap could_overlap seed rated_stories raters".split(), 1
    )
    given |= {"table7_documents": "", "rated_systems": ["phrase-calibrated", "coverage"]}
    (tmp_path / "p.toml").write_text("".join(f"{k} = {json.dumps(v)}\n" for k, v in given.items()))
    assert read_variables({"PARAMS": str(tmp_path / "p.toml")}).parameters == given
