"""The researcher's names, as `docs/research.md` shows them."""

import re

import matplotlib as mpl
import pytest
from conftest import ROOT
from matplotlib.figure import Figure

from paper_repro import HighlightsError
from paper_repro.core.words import count_words
from paper_repro.report import table6_figure, table7_figure
from paper_repro.study import compare, load_results, load_stories, phrase_system
from paper_repro.study.comparison import shipped_resources
from paper_repro.study.controls import CONTROLS
from paper_repro.study.trial import writer

STORIES = load_stories("cnn-2007", "test", data="sample")


def test_each_kind_of_system_is_scored_and_tested_against_the_first():
    perfect = {story.id: story.references[0] for story in STORIES}
    systems = {"lead": "lead", "same": lambda story: story.sentences[:3], "<b>": perfect}
    results = compare(STORIES, systems)
    assert list(results.scores) == (ROOT / "results/scores/cnn-2007.csv").read_text().split()[
        0
    ].split(",")
    rows = results.summary().query("metric == 'rouge1'").set_index("system")
    assert (rows.gain["same"], rows.p["same"], rows.f["<b>"]) == (0, 1, 1)
    assert rows.gain["<b>"] == pytest.approx(1 - rows.f["lead"]) and rows.p["<b>"] < 0.01
    assert "SAMPLE" in results._repr_html_() and "<b>" not in results._repr_html_()


def test_a_constraint_of_ones_own_binds():
    def no_first_sentence(model, x, phrases):
        for x_i, phrase in zip(x, phrases, strict=True):
            if phrase.sentence == 0:
                model.addCons(x_i == 0)

    systems = {
        "paper": "phrase",
        "as is": phrase_system(),
        "mine": phrase_system(no_first_sentence),
    }
    results = compare(STORIES, systems)
    assert results.changed("paper", "as is").empty
    assert len(results.changed("paper", "mine")) == len(STORIES)
    assert not any("300 passengers" in line for line in results.lines["mine"]["ferry"])


@pytest.mark.parametrize(
    ("system", "message"),
    [("best", "no system 'best'"), ({}, "10 ids are missing"), (lambda _: None, "list of lines")],
)
def test_a_bad_system_is_named(system, message):
    with pytest.raises(HighlightsError, match=message):
        compare(STORIES, {"mine": system})


def test_the_controls_have_the_phrase_ilps_length_or_its_sentences():
    for story in STORIES:
        lines = writer("phrase", shipped_resources("phrase", "stanford"))(story).lines
        made = {name: each.write(story, lines) for name, each in CONTROLS.items()}
        words = {name: [count_words(x.text) for x in own] for name, own in made.items()}
        assert words["phrase-truncated"] == [count_words(line.text) for line in lines]
        assert sum(words["lead-matched"]) == sum(words["phrase-truncated"])
        assert words["phrase-uncut"] == [count_words(line.sentence) for line in lines]


@pytest.mark.parametrize("draw", [table6_figure, table7_figure])
def test_a_figure_obeys_rcparams_and_has_no_type_3_fonts(draw, tmp_path):
    with mpl.rc_context({"font.size": 17}):
        figure = draw(load_results(), systems=["lead", "phrase"], metrics=["rouge1"])
    figure.savefig(tmp_path / "f.pdf")
    assert b"/Type3" not in (tmp_path / "f.pdf").read_bytes()
    assert [label.get_size() for label in figure.axes[0].get_yticklabels()] == [17, 17]


@pytest.mark.parametrize("metrics", [["rouge2"], None])
def test_a_figure_is_drawn_into_ones_own_axes(metrics):
    axes, results = Figure().subplots(), load_results()
    assert table6_figure(results, ["lead"], metrics, ax=axes) is axes.figure
    drawn = [round(line.get_xdata()[0], 4) for line in axes.lines]
    assert (
        round(results.measures("duc2002")["rouge2 f", "lead"].mean(), 4) in drawn and 0.2 in drawn
    )


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs/research.md").read_text(), re.S):
        exec(block, scope)
    assert (tmp_path / "table6.pdf").exists()
