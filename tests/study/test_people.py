"""The answers in these tests are made up, and stay here."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.multicomp import pairwise_tukeyhsd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.story import Sentence
from paper_repro.corpus.sample import sample_records
from paper_repro.reading.cleaning import clean
from paper_repro.study.evaluation.ratings import Ratings
from paper_repro.study.people.labels import Label, apply_labels, read_labels, text_hash
from paper_repro.study.people.rating import (
    Item,
    blind,
    latin_square,
    read_key,
    read_ratings,
    write_key,
)

STORY = clean(sample_records()[0])
KEY = {"i1": ("id:a", "phrase")}
RATED = "format,rater,item,question,rating\n"
RATED += "ratings-v1,r1,i1,verbosity,5\nratings-v1,r1,i1,grammaticality,\n"


@given(st.integers(1, 4), st.integers(2, 4), st.integers(1, 40), st.integers(0, 9))
def test_the_design_is_balanced_and_no_story_is_seen_twice(blocks, systems, raters, seed):
    stories = blocks * systems
    plans = latin_square(stories, systems, raters, seed)
    for plan in plans:
        assert sorted(story for story, _ in plan) == list(range(stories))
        assert set(Counter(system for _, system in plan).values()) == {blocks}
    seen = Counter(cell for plan in plans for cell in plan)
    counts = [seen[story, system] for story in range(stories) for system in range(systems)]
    assert max(counts) - min(counts) <= (raters % systems > 0)


def test_typography_does_not_give_the_system_away():
    assert blind("NEW: mayor—at last—says “no”") == blind('Mayor -- at last -- says "no."')


def test_a_new_draw_keeps_the_old_key(tmp_path):
    old, new = Item("a", "phrase", ("Old",)), Item("a", "phrase", ("New",))
    for item in (old, new):
        write_key(tmp_path / "key.csv", [item])
    assert set(read_key(tmp_path / "key.csv")) == {old.code, new.code}


def test_a_spreadsheets_copy_reads_like_the_clean_file(tmp_path):
    frames = []
    for content in (
        RATED,
        "\ufeff"
        + RATED.upper().replace(",", ";").replace(";5", ";5.0").replace("\n", "\r\n;;;;\r\n"),
    ):
        (tmp_path / "r.csv").write_bytes(content.encode())
        frames.append(read_ratings(tmp_path, KEY))
    assert frames[0].equals(frames[1])
    assert frames[0].rating.dropna().tolist() == [5] and len(frames[0]) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (RATED.replace(",5", ",8"), "b.csv, row 2: `rating` must be a whole number from 1 to 7"),
        (RATED.replace(",5", ",4.5"), "b.csv, row 2: `rating`"),
        (RATED.replace("i1", "i2"), "b.csv, row 2: the item 'i2'"),
        (RATED.replace("-v1", "-v2"), "b.csv, row 2: its format"),
        (RATED.replace("r1", "R0"), "b.csv, row 2: already answered in .*a.csv, row 2"),
    ],
)
def test_bad_ratings_are_named(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(RATED.replace("r1", "r0"))
    (tmp_path / "b.csv").write_text(content)
    with pytest.raises(HighlightsError, match=message):
        read_ratings(tmp_path, KEY)


def test_labels_outlive_the_splitter_but_not_a_changed_text(tmp_path):
    first = STORY.sentences[0]
    digest = text_hash(STORY, first.start, first.end)
    row = f"labels-v1,ann,id:{STORY.id},{first.start},{first.end},{digest},1"
    (tmp_path / "a.csv").write_text(f"format,annotator,story,start,end,text_hash,label\n{row}")
    halves = (Sentence(first.text[:40], 0), Sentence(first.text[41:], 41), STORY.sentences[1])
    resplit = [replace(STORY, sentences=halves)]
    assert apply_labels(read_labels(tmp_path, resplit), resplit, [[3, 3, 3]], 0)[0] == [[1, 1, 3]]
    with pytest.raises(HighlightsError, match="a.csv, row 2: the text of ferry has changed"):
        read_labels(tmp_path, [replace(STORY, article=STORY.article.replace("300", "400"))])


def test_disagreements_and_rho():
    votes = {"a": [1, 1, 2, 3], "b": [1, 3, 3, 3]}
    given = [
        Label(name, STORY.id, sentence.start, sentence.end, label)
        for name, labels in votes.items()
        for sentence, label in zip(STORY.sentences, labels, strict=False)
    ]
    settled, facts = apply_labels(given, [STORY], [[3] * len(STORY.sentences)], 0)
    assert settled[0][:5] == [1, 2, 2, 3, 3] and facts["disagreements"] == 2
    assert facts["agreement"][0] == pytest.approx(pd.DataFrame(votes).rank().corr().iloc[0, 1])


def test_tukey_agrees_with_statsmodels_and_intervals_allow_for_stories():
    random = np.random.default_rng(1)
    effect = random.normal(0, 1.5, (9, 3))
    rows = [
        (rater, story, "abc"[system], "q", 4 + effect[story, system] + random.normal(0, 0.5))
        for rater, plan in enumerate(latin_square(9, 3, 34, 0))
        for story, system in plan
    ]
    frame = pd.DataFrame(rows, columns=["rater", "story", "system", "question", "rating"])
    ratings, expected = Ratings(frame, "q", 0), pairwise_tukeyhsd(frame.rating, frame.system)
    assert list(ratings.tukey().values()) == pytest.approx(expected.pvalues, abs=1e-6)
    assert ratings.difference("b", "a").value == pytest.approx(expected.meandiffs[0])
    assert ratings.mean("a").half > 1.5 * 1.96 * frame.rating[frame.system == "a"].sem()


def test_no_returned_file_is_passed_over_and_a_name_is_one_rater(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(RATED.replace("r1", "Ann Lee"))
    other = RATED.replace("r1", "Ann\xa0Lee\u200b").replace("i1", "i2")
    (tmp_path / "b.CSV.txt").write_text(other)
    (tmp_path / "notes.pdf").write_text("")
    frame = read_ratings(tmp_path, KEY | {"i2": ("id:b", "phrase")})
    assert frame.rater.tolist() == ["ann lee"] * 4 and "notes.pdf" in capsys.readouterr().err
    assert np.isnan(Ratings(frame.dropna(), "verbosity", 0).mean("phrase").half)
    (tmp_path / "c.zip").write_text("")
    with pytest.raises(HighlightsError, match="c.zip: an archive"):
        read_ratings(tmp_path, KEY)
