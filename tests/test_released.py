"""What users stored with a release still opens.

`released/` has files that each release wrote from the sample stories: models, an interrupted
batch, and of ad289f3 a run, a parse cache and forms with made-up answers. Of 421ec84 it has a part
of the committed scores.
"""

import json
import tarfile

import pandas as pd
import pytest
from conftest import ROOT
from test_tool import command

from paper_repro import Highlight, Highlights, highlight
from paper_repro.corpus.sample import sample_records
from paper_repro.parsing.cache import CachedParser
from paper_repro.parsing.parsers import parse_all
from paper_repro.parsing.stanford import StanfordParser
from paper_repro.reading.cleaning import clean
from paper_repro.report.build import build_report
from paper_repro.study.evaluation.results import Results
from paper_repro.study.people.labels import read_labels
from paper_repro.study.people.rating import read_key, read_ratings
from paper_repro.study.run import Run

STORY = sample_records()[0]
EACH_RELEASE = pytest.mark.parametrize("stored", ["ad289f3", "421ec84"], indirect=True)


@pytest.fixture
def stored(tmp_path, request):
    release = getattr(request, "param", "ad289f3")
    with tarfile.open(ROOT / "tests" / "released" / f"{release}.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


@EACH_RELEASE
@pytest.mark.parametrize("system", ["phrase", "sentence"])
def test_its_model_gives_the_same_highlights(stored, system):
    options = {"system": system, "parser": "stanford", "model": stored / "run/model.json"}
    lines = highlight(STORY.article, title=STORY.title, **options)
    assert isinstance(lines, Highlights) and isinstance(lines[0], Highlight)
    assert list(map(str, lines)) == json.loads((stored / "highlights.json").read_text())[system]


def test_its_model_still_selects_coverage(stored):
    lines = highlight(STORY.article, parser="stanford", model=stored / "run/model.json")
    assert lines.to_dict()["system"] == "coverage" and len(lines) >= 3


@EACH_RELEASE
def test_its_scores_and_data_give_a_report(stored):
    build_report(Results(stored / "run"))
    scores = pd.read_csv(stored / "run/scores/cnn-2007.csv").query("metric == 'rouge1'")
    table = pd.read_csv(stored / "run/tables/cnn-rouge.csv").query("Metric == 'ROUGE-1'")
    mean = scores.f[scores.system == "phrase"].mean()
    assert table.set_index("System").F["ILP phrase"] == pytest.approx(mean, abs=0.0005)
    assert len(pd.read_csv(stored / "run/claims.csv")) == 25 and (stored / "run/README.md").exists()


def test_its_labels_and_ratings_open_whole(stored):
    labels = read_labels(stored / "labels", Run(stored / "run").stories("cnn-2007", "train"))
    assert [each.label for each in labels] == [1, 2, 3, 3] * 2
    ratings = read_ratings(stored / "ratings", read_key(stored / "ratings/key.csv"))
    assert sorted(ratings.rating) == sorted(1 + n % 7 for n in range(27))


def test_its_parse_cache_opens_whole(stored, monkeypatch, written):
    monkeypatch.setenv("STORY_HIGHLIGHTS_CACHE", str(stored / "cache"))
    monkeypatch.setattr(StanfordParser, "analyse", None)
    sentences = [sentence.text for sentence in clean(STORY).sentences]
    assert parse_all(CachedParser(StanfordParser()), sentences) == parse_all(written, sentences)


@EACH_RELEASE
def test_its_batch_resumes(stored):
    output = stored / "batch/out.jsonl"
    before = output.read_text()
    assert (
        command(stored / "batch/in.jsonl", "--system=lead", "--output", output, "--resume")[0] == 0
    )
    assert output.read_text().startswith(before) and output.read_text().count("\n") == 3
