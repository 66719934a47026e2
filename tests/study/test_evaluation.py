import json
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from scipy import stats
from statsmodels.stats.multitest import multipletests

from paper_repro.core.errors import HighlightsError
from paper_repro.corpus.sample import sample_records
from paper_repro.reading.cleaning import clean
from paper_repro.report.build import build_report
from paper_repro.report.paper_tables import table6, table7
from paper_repro.report.readings import gains, one_change_table
from paper_repro.report.study_tables import gap
from paper_repro.report.table import Table
from paper_repro.report.verdicts import choices_that_matter, dependence
from paper_repro.study.evaluation.claims import decide, judge, judge_readings
from paper_repro.study.evaluation.comparisons import READING
from paper_repro.study.evaluation.paper import stated_effect
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.rouge import rouge
from paper_repro.study.evaluation.significance import Estimate, estimate, holm, p_value
from paper_repro.study.peers import read_peer, score_peers


@pytest.fixture
def results(tmp_path):
    for folder in ("scores", "data"):
        shutil.copytree(ROOT / "results" / folder, tmp_path / folder)
    return Results(tmp_path)


def test_rouge_by_hand():
    scores = rouge(
        [["the dam failed", "towns flooded"], ["rain fell"]], ["Towns flooded.", "The dam."]
    )
    assert scores["rouge1"] == pytest.approx((1 / 2, 0.8 / 2, (8 / 9) / 2))
    assert scores["rougeL"] == scores["rouge1"]  # by line, so the order of lines is free


def test_the_scorer_agrees_with_perl_rouge():
    """The file has ROUGE-1.5.5's scores (-a -n 2 -f A -p 0.5) for the lead of ten stories."""
    stories = {record.id: clean(record) for record in sample_records()}
    perl = pd.read_csv(ROOT / "tests" / "study" / "perl-rouge.csv").to_numpy()
    assert len(perl) == 30
    for name, metric, *expected in perl:
        lines = [sentence.text for sentence in stories[name].sentences[:3]]
        assert rouge(stories[name].references, lines)[metric] == pytest.approx(expected, abs=2e-5)


def test_stemming_is_the_librarys():
    pair = "Floods were closing dying cities' schools", "The flood closes a city school as it dies"
    expected = RougeScorer(["rouge1"], use_stemmer=True).score(*pair)["rouge1"]
    assert rouge([[pair[0]]], [pair[1]], stemmed=True)["rouge1"] == tuple(expected)


def test_shuffled_systems_are_rejected_about_one_time_in_twenty(results):
    f, random = results.measures("cnn-2007")["rouge1 f"][:60], np.random.default_rng(0)
    gaps = f["sentence"] - f["lead"]
    rejected = [
        p_value(gaps * random.choice([-1, 1], 60), n, resamples=399) <= 0.05 for n in range(400)
    ]
    assert 0.025 < np.mean(rejected) < 0.08
    assert 0 < p_value(gaps.abs(), 0) < 0.001


def test_topics_are_resampled_whole():
    values = pd.Series(
        {f"d{topic}/{n}": float(topic % 2) for topic in range(10) for n in range(20)}
    )
    assert estimate(values, 0, by_topic=True).half > 3 * estimate(values, 0).half


@pytest.mark.parametrize(
    ("rule", "low", "high", "significant", "verdict"),
    [
        ("greater", 0.001, 0.005, True, "holds"),
        ("greater", 0.001, 0.005, False, "inconclusive"),
        ("greater", -0.001, 0.005, False, "fails"),
        ("greater", -0.03, -0.02, True, "fails"),
        ("greater", -0.001, 0.02, False, "inconclusive"),
        ("same", -0.009, 0.009, False, "holds"),
        ("same", 0.011, 0.02, True, "fails"),
        ("same", 0.005, 0.02, True, "inconclusive"),
        ("not-less", -0.009, 0.05, False, "holds"),
        ("not-less", -0.05, -0.02, False, "fails"),
    ],
)
def test_verdict_rules(rule, low, high, significant, verdict):
    assert decide(rule, Estimate((low + high) / 2, low, high), significant, 0.01) == verdict


def test_an_interval_that_holds_the_papers_effect_does_not_fail():
    effect = Estimate(0.002, -0.004, 0.009)
    assert decide("greater", effect, False, 0.01) == "fails"
    assert decide("greater", effect, False, 0.01, stated=0.008) == "inconclusive"
    assert stated_effect("table7", "rouge2 f", "phrase", "sentence") == 0.009


def test_the_confirming_scores_decide_and_parts_combine(results):
    path = results.folder / "scores" / "cnn-confirm.csv"
    (results.folder / "scores" / "duc2002.csv").unlink()
    scores, verdicts = pd.read_csv(path), []
    for one, longest in ((0.1, 0.1), (-0.1, -0.1), (0.1, -0.1)):
        shift = np.where(scores.metric == "rouge1", one, longest) * (scores.system == "phrase")
        scores.assign(f=(scores.f + shift).clip(0, 1)).to_csv(path, index=False)
        verdicts.append(judge(results).set_index("id").verdict)
    assert [each["phrase-beats-lead"] for each in verdicts] == ["holds", "fails", "inconclusive"]
    assert verdicts[0]["duc-beats-lead"] == verdicts[0]["phrase-as-grammatical"] == "untested"


@given(st.lists(st.sampled_from([0.0002, 0.01, 0.03, 0.2, 0.9]), min_size=1, max_size=8))
def test_holm_agrees_with_statsmodels(values):
    expected = multipletests(values, method="holm")[1][0]
    assert holm(values[0], values[1:]) == pytest.approx(expected)


def test_the_primary_reading_is_the_experiment_itself(sample_run):
    results = Results(sample_run)
    rows = gains(results, "cnn-2007")
    assert len(rows.drop_duplicates(READING)) >= 16
    found = rows.loc[0, ["value", "low", "high"]].tolist()
    assert found == pytest.approx(gap(results, "cnn-2007", "phrase", "lead"), abs=1e-5)


def test_rows_added_to_the_scores_are_shown(results):
    path = results.folder / "scores" / "duc2002.csv"
    scores = pd.read_csv(path)
    pd.concat([scores, scores.query("system == 'lead'").assign(system="Mine")]).to_csv(
        path, index=False
    )
    for table in (table6, table7):
        rows = table(results).frame.query("Source == 'ours'").set_index("System")["ROUGE-1"]
        assert rows["Mine"] == rows["Leading-3"]


def test_systems_on_different_stories_are_refused(results):
    path = results.folder / "scores" / "cnn-2007.csv"
    pd.read_csv(path)[3:].to_csv(path, index=False)
    with pytest.raises(HighlightsError, match="cnn-2007.csv: the systems cover different stories"):
        build_report(results)
    assert not (results.folder / "tables").exists()


def test_the_committed_report_follows_from_the_committed_scores(results, make):
    make("figures", f"RESULTS={results.folder}")
    committed = ROOT / "results"
    for path in [committed / "README.md", committed / "claims.csv", *committed.glob("tables/*")]:
        assert (results.folder / path.relative_to(committed)).read_text() == path.read_text()
    assert {p.name for p in results.folder.glob("figures/*")} == {
        p.name for p in committed.glob("figures/*")
    }
    main = pd.read_csv(committed / "claims.csv").query("kind == 'main'").verdict
    counted = f"{(main == 'holds').sum()} of the paper's {len(main)} main claims hold"
    assert counted in (ROOT / "README.md").read_text()


@pytest.mark.parametrize(
    ("system", "perl"), [("lead", [0.416, 0.202, 0.382]), ("first-100", [0.459, 0.219, 0.424])]
)
def test_the_committed_duc_baselines_are_near_perl_rouges(results, system, perl):
    means = results.measures("duc2002").mean()
    assert [means[f"rouge{n} f", system] for n in "12L"] == pytest.approx(perl, abs=0.004)


@pytest.mark.skipif(
    not shutil.which("pdflatex"), reason="LaTeX. Get it: apt-get install texlive-latex-recommended"
)
def test_latex_tables_compile(tmp_path):
    hostile = Table("100% & more", pd.DataFrame({"a_b": ["$5 #1 \\input{x} ~^", "[x]"]}), "a | b_c")
    tables = [hostile.latex(), *(path.read_text() for path in ROOT.glob("results/tables/*.tex"))]
    body = "\\clearpage\n".join(tables)
    (tmp_path / "all.tex").write_text(
        f"\\documentclass{{article}}\\usepackage{{booktabs}}\\begin{{document}}{body}\\end{{document}}"
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "all"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, re.findall(r"(?m)^!.*", done.stdout)


def test_treebank_escapes_are_undone(tmp_path):
    (path := tmp_path / "peer.jsonl").write_text(
        '{"id": "a", "highlights": ["It -LRB- x -rrb- did n\'t"]}'
    )
    assert read_peer(path) == {"a": ["It ( x ) didn't"]}


def test_the_readings_verdicts_are_counted_and_one_choice_changes_at_a_time():
    results = Results(ROOT / "results")
    verdicts, primary = judge_readings(results), judge(results).set_index("id").verdict
    assert (len(verdicts["phrase-beats-lead"]), len(verdicts["duc-beats-lead"])) == (28, 4)
    assert all(own.iloc[0] == primary[name] for name, own in verdicts.items())
    rows = gains(results, "cnn-confirm").set_index(READING)
    hinge = rows.loc["own tokens", "hinge", "used", "overlap", "no offset", "unstemmed"]
    shown = one_change_table(results).frame.set_index("Choice changed")["cnn-confirm"]
    assert len(shown) == 7 and shown["Loss: hinge"].startswith(f"{hinge.value:+.3f}")


def test_the_choice_that_changes_a_verdict_is_named():
    readings = pd.MultiIndex.from_product([["a", "b"]] * len(READING), names=READING)
    verdicts = pd.Series(
        np.where(readings.get_level_values("loss") == "a", "holds", "fails"), readings
    )
    verdicts.iloc[1] = "inconclusive"
    assert choices_that_matter(verdicts) == ["loss"]
    said = dependence(verdicts, "phrase-beats-lead")
    assert said.startswith("It holds in 31 of 64 readings, and ") and "with loss b" in said


def test_intervals_and_tests_are_scipys():
    values = np.random.default_rng(1).normal(0.2, 1, 80)
    interval = stats.bootstrap((values,), np.mean, n_resamples=4999, method="percentile", rng=7)
    assert estimate(pd.Series(values), 7)[1:] == pytest.approx(interval.confidence_interval)
    draw = np.random.default_rng(7)
    test = stats.monte_carlo_test(
        values, lambda size: values * draw.choice((-1, 1), size), np.sum, n_resamples=4999
    )
    assert p_value(pd.Series(values), 7) == pytest.approx(test.pvalue)


def test_a_peer_that_lacks_stories_is_scored_beside_ours_on_its_own(tmp_path):
    stories = [clean(record) for record in sample_records()[:3]]
    for name, own in (("all", stories), ("some", stories[1:])):
        rows = (json.dumps({"id": story.id, "highlights": story.references[0]}) for story in own)
        (tmp_path / f"{name}.jsonl").write_text("\n".join(rows))
    scores = score_peers(tmp_path, stories, {"ours": [["x"], stories[1].references[0], ["x"]]})
    assert {file: list(each) for file, each in scores.items()} == {
        "cnn-2015": ["all"],
        "cnn-2015-some": ["ours", "some"],
    }
    assert scores["cnn-2015"]["all"].f.tolist() == [1] * 9
    assert scores["cnn-2015-some"]["ours"].f.tolist() == [1, 1, 1, 0, 0, 0]


def test_a_signature_names_a_repeated_corpus_once():
    results = Results(ROOT / "results")
    assert results.signature("duc2002", "duc2002").count("duc2002") == 1
