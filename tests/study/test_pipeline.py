"""`make` on the sample. Tests that change the run work on a copy of it."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from conftest import ROOT
from paper_repro.study.digests import code_digest
from paper_repro.study.execute import execute
from paper_repro.study.stages import STAGES, stale_stages
from test_forms import fill

from paper_repro import HighlightsError, highlight
from paper_repro.core.files import write_json, write_text
from paper_repro.corpus.sample import sample_splits
from paper_repro.report.figures import figure3
from paper_repro.study import corpus
from paper_repro.study.outside import find_systems, lines_for
from paper_repro.study.publish import publish
from paper_repro.study.run import Run
from paper_repro.study.variables import read_variables


def ran(done):
    return re.findall(r"Running notebooks/(\d\d)", done.stderr)


@pytest.fixture
def copy(sample_run, tmp_path):
    return shutil.copytree(sample_run, tmp_path / "run")


def test_the_sample_run_is_whole_and_marked(sample_run):
    assert len(list(sample_run.glob("notebooks/*.ipynb"))) == 10
    tables = list(sample_run.glob("tables/*"))
    assert {f"table{n}.tex" for n in (2, 3, 4, 5)} <= {path.name for path in tables}
    assert all("SAMPLE" in path.read_text() for path in [*tables, sample_run / "claims.csv"])
    lengths = Run(sample_run).measures("cnn-2007")
    assert len(lengths) == 10 and lengths["length lines", "phrase"].between(1, 4).all()
    assert "Ask NIST" in (sample_run / "notebooks" / "07_duc.ipynb").read_text()


def test_each_folder_with_corpus_text_ignores_itself(copy):
    (copy / ".gitignore").unlink(missing_ok=True)
    subprocess.run(["git", "init", "-q"], cwd=copy, check=True)
    seen = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=copy)
    assert b"scores/" in seen and not re.search(rb"(?m)^(work|inputs|annotate|study)/", seen)


def test_a_second_run_does_nothing(sample_run, make):
    done = make("reproduce", "DATA=sample", f"RESULTS={sample_run}")
    said = done.stderr.splitlines()
    assert not ran(done) and "SAMPLE" in said[0] and any("SAMPLE" in line for line in said[-2:])


def test_a_changed_parameter_reruns_only_what_follows(copy, make, tmp_path):
    (tmp_path / "p.toml").write_text("max_highlights = 1")
    assert ran(
        make("study", "DATA=sample", f"RESULTS={copy}", f"PARAMS={tmp_path / 'p.toml'}")
    ) == ["05"]
    assert {len(lines) for lines in Run(copy).work("output-phrase")["lines"]} == {1}


def test_an_outside_system_enters_the_report(copy, make, tmp_path):
    stories = [json.loads(row) for row in (copy / "inputs/cnn-2007.jsonl").read_text().splitlines()]
    rows = [json.dumps({"id": s["id"], "highlights": s["article"][-200:]}) for s in stories]
    (path := tmp_path / "mine" / "cnn-2007" / "Ending.jsonl").parent.mkdir(parents=True)
    path.write_text("\n".join(rows))
    done = make("reproduce", "DATA=sample", f"RESULTS={copy}", f"SYSTEMS={path.parents[1]}")
    assert (
        ran(done) == ["06", "07", "10"]
        and "Ending minus Leading-3" in (copy / "README.md").read_text()
    )
    assert "Ending" in [text.get_text() for text in figure3(Run(copy)).figure.legends[0].texts]
    path.write_text("\n".join([*rows[2:], '{"id": 7, "highlights": []}']))
    with pytest.raises(HighlightsError, match="2 of 10 ids missing, first ferry; 1 .* first 7"):
        lines_for(Run(copy).stories("cnn-2007", "test"), path)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("mine.jsonl", "expected CORPUS/NAME.jsonl"),
        ("duc/mine.jsonl", "expected CORPUS/NAME.jsonl"),
        ("duc2002/mine.csv", "expected CORPUS/NAME.jsonl"),
        ("duc2002/Lead.jsonl", "has a system Lead"),
        ("duc2002/=1+1.jsonl", "with letters"),
    ],
)
def test_no_outside_file_is_passed_over(tmp_path, name, message):
    write_text(tmp_path / name, "")
    with pytest.raises(HighlightsError, match=message):
        find_systems(tmp_path)


def test_the_tool_gives_the_studys_output(sample_run):
    options = {"system": "phrase", "parser": "stanford", "model": sample_run / "model.json"}
    found = [
        [h.text for h in highlight(r.article, title=r.title, **options)]
        for r in sample_splits().test[:3]
    ]
    assert found == Run(sample_run).work("output-phrase")["lines"][:3]


def test_labels_go_from_the_form_into_training(copy, make, page, tmp_path):
    options, folder = ("DATA=sample", f"RESULTS={copy}"), tmp_path / "labels"
    make("annotate", *options)
    answers = [1, 2, 3, 3] * 5
    fill(page, copy / "annotate" / "form.html", answers, folder, "=Ann")
    fill(page, copy / "annotate" / "form.html", [*answers[:-1], 1], folder, "Bo")
    assert "'=Ann" in (folder / "labels--Ann.csv").read_text()
    assert ran(make("study", *options, f"LABELS={folder}")) == ["03", "04", "05"]
    again = make("study", *options)
    assert not ran(again) and f"DATA=sample RESULTS={copy} LABELS={folder} RATINGS=" in again.stderr
    assert sum(Run(copy).work("labels")["labels"], [])[:20] == [*answers[:-1], 2]
    facts = Run(copy).facts("labels")
    assert (facts["labelled"], facts["disagreements"]) == (20, 1) and 0.5 < facts["agreement"][
        0
    ] < 1


def test_ratings_go_from_the_form_into_the_verdict(copy, make, page, tmp_path):
    options, folder = ("DATA=sample", f"RESULTS={copy}"), tmp_path / "ratings"
    make("study", *options)
    forms = sorted(copy.glob("study/*.html"))
    assert len(forms) == 34
    assert not re.search(r'phrase|reference|"sentence"|ILP', forms[0].read_text())
    fill(page, forms[0], [1 + n % 7 for n in range(27)], folder)
    fill(page, forms[1], [1 + n % 5 for n in range(20)], folder)
    assert ran(make("reproduce", *options, f"RATINGS={folder}")) == ["08", "10"]
    assert Run(copy).facts("returns") == {
        "raters": 2,
        "partly filled forms": 1,
        "answers": 47,
        "unanswered": 7,
    }
    assert (
        pd.read_csv(copy / "claims.csv", index_col="id").verdict["phrase-like-people"] != "untested"
    )
    assert (copy / "figures" / "table4.png").exists()


def test_only_a_default_real_run_is_published(copy, tmp_path):
    target = tmp_path / "results"
    assert "unchanged" in publish(Run(copy), target) and not target.exists()


def test_publishing_is_all_or_nothing(copy, tmp_path):
    target = shutil.copytree(ROOT / "results", tmp_path / "results")
    write_json(copy / "settings" / "machine.json", "settings", {"jobs": 1, "publish": True})
    assert "scores that this run lacks" in publish(Run(copy), target)
    assert "SAMPLE" not in (target / "README.md").read_text()
    shutil.rmtree(target / "scores")
    publish(Run(copy), target)
    assert all("SAMPLE" in path.read_text() for path in target.glob("tables/*"))
    assert not (target / "work").exists()


def test_a_stage_is_stale_after_a_change_to_any_code_that_it_reaches(sample_run, monkeypatch):
    def stale_after_editing(file):
        read = Path.read_bytes
        with monkeypatch.context() as patch:
            patch.setattr(Path, "read_bytes", lambda p: read(p) + b"#" * p.match(file))
            code_digest.cache_clear()
            stale = stale_stages(Run(sample_run), STAGES)
        code_digest.cache_clear()
        return stale

    assert "ablations" in stale_after_editing("evaluation/significance.py")
    assert "ablations" in stale_after_editing("evaluation/rouge.py")
    assert "stories" in stale_after_editing("data/splitter.json")
    assert stale_after_editing("report/templates/report.md") == ["report"]


def test_an_own_corpus_is_split(tmp_path):
    rows = [
        {"id": r.id, "article": r.article, "highlights": r.highlights}
        for part in sample_splits()
        for r in part
    ]
    (path := tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, rows)))
    settings = {"kind": "own", "limit": None, "sources": [{"path": str(path)}]}
    write_json(tmp_path / "settings" / "01_corpus.json", "settings", settings)
    assert corpus.load_corpus(Run(tmp_path)).stories.tolist()[:3] == [19, 4, 7]
    path.write_text(path.read_text() + "\n{broken")
    shutil.rmtree(tmp_path / "records")
    with pytest.raises(HighlightsError, match="mine.jsonl, line 31: not JSON"):
        corpus.load_corpus(Run(tmp_path))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["PARSR=spacy"], "Unknown variable PARSR"),
        (["DATA=sample", "PARSER=best"], "PARSER=best: choose from"),
        (["DATA=no $(such); folder"], "DATA=no $(such); folder: no such folder"),
        (["DATA=sample", "CORPUS=README.md"], "not both"),
        (["DATA=sample", "LIMIT=few"], "LIMIT=few"),
        (["DATA=sample", "RESULTS=results"], "cannot be results/"),
        (["DATA=sample", "RESULTS=."], "that no run made"),
    ],
)
def test_a_bad_variable_stops_the_run(make, arguments, message):
    done = make("reproduce", *arguments, check=False)
    assert done.returncode and message in done.stderr and not ran(done)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("max_higlights = 3", "`max_higlights` is not a parameter"),
        ('total_tokens = "60"', "should be a valid integer"),
        ("topic_words = true", "should be a valid integer"),
        ("min_tokens = 30", "exceeds"),
        ("offset = nan", "`offset` = nan"),
        ("\noffset 1", "line 2"),
    ],
)
def test_bad_parameters_are_named(tmp_path, content, message):
    (tmp_path / "p.toml").write_text(content)
    with pytest.raises(HighlightsError, match=f"p.toml: .*{message}"):
        read_variables({"PARAMS": str(tmp_path / "p.toml")})


@pytest.mark.parametrize(
    ("parameters", "message"), [({"x": 1}, "cell lacks x"), ({}, "on purpose")]
)
def test_a_failed_notebook_leaves_no_output(tmp_path, parameters, message):
    notebook = nbformat.read(ROOT / "notebooks" / "01_corpus.ipynb", 4)
    notebook.cells[2].source = "import paper_repro\nraise paper_repro.HighlightsError('on purpose')"
    nbformat.write(notebook, tmp_path / "stage.ipynb")
    write_json(tmp_path / "settings" / "stage.json", "settings", {"parameters": parameters})
    with pytest.raises(HighlightsError, match=message):
        execute(tmp_path / "stage.ipynb", Run(tmp_path))
    assert not (tmp_path / "notebooks").exists()
