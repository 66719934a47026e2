"""`make` on the sample. Tests that change the run work on a copy of it."""

import json
import re
import shutil
import subprocess

import pandas as pd
import pytest
from conftest import ROOT
from test_forms import fill

from paper_repro import HighlightsError, highlight
from paper_repro.core.files import write_text
from paper_repro.corpus.sample import sample_records, sample_splits
from paper_repro.study.corpus import read_corpora
from paper_repro.study.outside import find_systems, lines_for
from paper_repro.study.prepare import prepare
from paper_repro.study.publish import publish
from paper_repro.study.run import Run
from paper_repro.study.variables import read_variables


def ran(done):
    return re.findall(r"Running notebooks/(\d\d)", done.stderr + done.stdout)


@pytest.fixture
def copy(sample_run, tmp_path):
    return shutil.copytree(sample_run, tmp_path / "run")


def test_the_sample_run_is_whole_and_marked(sample_run):
    assert len(list(sample_run.glob("notebooks/*.ipynb"))) == 12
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
    assert "unfinished" in make("figures", f"RESULTS={copy}", check=False).stderr


def test_the_plan_shows_what_follows_from_a_change_and_changes_nothing(sample_run, make, tmp_path):
    (tmp_path / "p.toml").write_text("seed = 7")
    options = ("-n", "reproduce", "DATA=sample", f"RESULTS={sample_run}")
    planned = make(*options, f"PARAMS={tmp_path / 'p.toml'}")
    assert ran(planned) == ["06", "07", "08", "10", "11", "09"] and "papermill" in planned.stdout
    assert not ran(make(*options))


@pytest.mark.parametrize(
    ("edited", "first", "count"),
    [
        ("paper_repro/reading/splitter.json", "01", 12),
        ("paper_repro/paper/features.py", "04", 9),
        ("paper_repro/ours/briefing/ilp.py", "09", 1),
        ("notebooks/10_verdict.ipynb", "10", 2),
        ("notebooks/08_ratings.ipynb", "08", 2),
    ],
)
def test_an_edit_reruns_what_follows_from_it(sample_run, make, edited, first, count):
    folder, _ = prepare(
        "notebook-01", read_variables({"DATA": "sample", "RESULTS": str(sample_run)}), dry=True
    )
    planned = ran(make("-n", folder, "run-reproduce", f"--what-if={edited}"))
    assert (planned[0], len(planned)) == (first, count)


def test_an_outside_system_enters_the_report(copy, make, tmp_path):
    stories = [json.loads(row) for row in (copy / "inputs/cnn-2007.jsonl").read_text().splitlines()]
    rows = [json.dumps({"id": s["id"], "highlights": s["article"][-200:]}) for s in stories]
    (path := tmp_path / "mine" / "cnn-2007" / "Ending.jsonl").parent.mkdir(parents=True)
    path.write_text("\n".join(rows))
    done = make("reproduce", "DATA=sample", f"RESULTS={copy}", f"SYSTEMS={path.parents[1]}")
    assert not ran(done) and "Ending minus Leading-3" in (copy / "README.md").read_text()
    assert "| Ending |" in (copy / "tables/cnn-rouge.md").read_text()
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


@pytest.mark.parametrize(
    ("changes", "default"),
    [
        ({}, True),
        ({"JOBS": "1", "PARSER": "Stanford", "REPARSE": "1"}, True),
        ({"DATA": "sample"}, False),
        ({"LIMIT": "5"}, False),
        ({"PARAMS": "p.toml"}, False),
        ({"LABELS": "."}, False),
        ({"RATINGS": "."}, False),
    ],
)
@pytest.mark.spacy
def test_only_a_default_real_run_is_for_publishing(tmp_path, monkeypatch, changes, default):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("paper_repro.study.prepare.ROOT", tmp_path)
    monkeypatch.setattr("paper_repro.study.prepare._RUNS", tmp_path / "runs")
    write_text(tmp_path / "data/cnn/train.jsonl", "")
    write_text(tmp_path / "p.toml", "loss = 'hinge'")
    prepare("reproduce", read_variables({"DATA": "data"} | changes))
    assert (
        json.loads((tmp_path / "runs/latest/settings/machine.json").read_text())["publish"]
        is default
    )


def test_publishing_is_all_or_nothing_and_names_no_path(copy, tmp_path):
    target = shutil.copytree(ROOT / "results", tmp_path / "results")
    assert "only a default run" in publish(Run(copy), False, target)
    assert "scores that this run lacks" in publish(Run(copy), True, target)
    assert "SAMPLE" not in (target / "README.md").read_text()
    shutil.rmtree(target / "scores")
    assert "no longer those rated" in publish(Run(copy), True, target)
    shutil.rmtree(target / "data")
    publish(Run(copy), True, target)
    assert all("SAMPLE" in path.read_text() for path in target.glob("tables/*"))
    assert not (target / "work").exists()
    assert not any(".links" in path.read_text() for path in target.glob("notebooks/*"))


@pytest.fixture
def own_corpus(tmp_path):
    rows = [
        {"id": r.id, "article": r.article, "highlights": r.highlights} for r in sample_records()
    ]
    (path := tmp_path / "my stories.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.mark.spacy
def test_an_own_corpus_is_split_and_trains_a_model(make, own_corpus, tmp_path):
    (tmp_path / "p.toml").write_text("merge = 'subtree'\nloss = 'hinge'")
    folder = tmp_path / "run"
    given = (f"CORPUS={own_corpus}", "PARSER=spacy", f"PARAMS={tmp_path / 'p.toml'}")
    make("notebook-04", *given, f"RESULTS={folder}")
    assert Run(folder).data("splits").stories.tolist()[:3] == [19, 4, 7]
    model = Run(folder).paper_model()
    assert (model.parser, model.counting, model.loss) == ("spacy", "subtree", "hinge")
    assert highlight(sample_records()[0].article, system="phrase", model=folder / "model.json")


def test_a_failed_notebook_says_why_and_leaves_no_target(make, own_corpus, tmp_path):
    own_corpus.write_text(own_corpus.read_text() + "\n{broken")
    done = make(
        "annotate",
        f"CORPUS={own_corpus}",
        "PARSER=stanford",
        f"RESULTS={tmp_path / 'run'}",
        check=False,
    )
    assert done.returncode and re.search("Error: .*stories.jsonl, line 31: not JSON", done.stderr)
    assert (
        "Traceback" not in done.stderr and not (tmp_path / "run/notebooks/01_corpus.ipynb").exists()
    )


def test_inputs_and_score_need_no_run(make, tmp_path):
    make("inputs", "DATA=sample", f"RESULTS={tmp_path}")
    stories = read_corpora("sample").cleaned("cnn-2007", "test")
    given = [
        json.loads(row) for row in (tmp_path / "inputs/cnn-2007.jsonl").read_text().splitlines()
    ]
    assert [row["article"].split() for row in given] == [story.text.split() for story in stories]
    rows = [json.dumps({"id": story.id, "highlights": story.references[0]}) for story in stories]
    write_text(tmp_path / "mine/cnn-2007/Perfect.jsonl", "\n".join(rows))
    options = ("score", "DATA=sample", f"SYSTEMS={tmp_path / 'mine'}")
    assert "did not write" in make(*options, f"RESULTS={tmp_path}", check=False).stderr
    done = make(*options, f"RESULTS={tmp_path / 'out'}")
    assert "SAMPLE" in done.stdout and "Perfect minus ILP phrase" in done.stdout
    assert (Run(tmp_path / "out").measures("cnn-2007")["rouge1 f", "Perfect"] == 1).all()
    assert (tmp_path / "out/figures/figure3.pdf").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["PARSR=spacy"], "Unknown variable PARSR"),
        (["DATA=sample", "PARSER=best"], "PARSER=best: Input should be 'stanford'"),
        (
            ["DATA=no $(such); folder"],
            "DATA=no $(such); folder: Path does not point to a directory",
        ),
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
