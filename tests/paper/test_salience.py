"""The SVM's features and its training."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from paper_repro.core.files import WEIGHTS
from paper_repro.core.story import Record
from paper_repro.corpus.sample import sample_records
from paper_repro.paper.document import analyse
from paper_repro.paper.features import Featuriser, Frequencies
from paper_repro.paper.generation import break_ties, score_phrases
from paper_repro.paper.labels import label_sentences
from paper_repro.paper.parameters import PAPER
from paper_repro.paper.phrase_ilp import choose_phrases
from paper_repro.paper.salience import HINGE, Penalties, fit, gather
from paper_repro.reading.cleaning import clean
from paper_repro.study.salience import train
from paper_repro.study.workers import shared_parser
from paper_repro.tool.model_file import load_model

STORIES = [clean(record) for record in sample_records()[:10]]
LABELS = [label_sentences(story, 0.5, 0.3) for story in STORIES]


def test_the_features_by_hand(written):
    text = "The old dam failed on Monday. The dam was built by a king.\n\nRain goes on."
    document = analyse(clean(Record("", text, "Old dam gives way")), written)
    # Only "king" is rare elsewhere, and "dam" is the commonest of the rest.
    common = dict.fromkeys(("old", "dam", "fail", "monday", "built", "rain", "goe"), 8)
    featuriser = Featuriser(document, Frequencies(9, common))
    texts = [document.text(i, phrase) for i, each in enumerate(document.phrases) for phrase in each]
    features = dict(zip(texts, featuriser.phrases(), strict=True))
    assert featuriser.ranked[:2] == ["king", "dam"]
    assert features["The old dam"] == {
        **{"position:sentence 1": 1, "position:share": 0, "paragraph:1": 1, "paragraph:opens": 1},
        **{"pos:DT": 1, "pos:JJ": 1, "pos:NN": 1},
        **{"title:unigram": 1, "title:unigram share": 1, "title:bigram": 1},
        **{f"tfidf:top {top}": 1 for top in (3, 5, 10, 20)},
    }
    assert features["by a king"] == {
        **{"position:sentence 2": 1, "position:share": 1 / 3, "paragraph:1": 1},
        **{"pos:IN": 1, "pos:DT": 1, "pos:NN": 1},
        **{f"tfidf:top {top}": 1 for top in (1, 3, 5, 10, 20)},
    }
    assert {"paragraph:2", "paragraph:opens"} <= featuriser.sentences()[2].keys()


def test_the_hinge_is_libsvms():
    _, examples, _ = gather([analyse(s, shared_parser("stanford")) for s in STORIES], LABELS)
    ours = fit(examples, Penalties(0.1, 3), HINGE)
    svm = SVC(kernel="linear", C=0.1, class_weight={True: 3}, tol=1e-7)
    (weights,) = svm.fit(examples.matrix.toarray(), examples.labels).coef_
    norm = np.linalg.norm(weights)
    assert list(ours.weights.values()) == pytest.approx(weights / norm, abs=1e-3)
    assert ours.bias == pytest.approx(svm.intercept_[0] / norm, abs=1e-3)


def test_training_learns_the_labels():
    """Only each story's third sentence is wanted."""
    stories = [replace(s, references=((s.sentences[2].text,),)) for s in STORIES]
    labels = [[1 if i == 2 else 3 for i in range(len(s.sentences))] for s in stories]
    grid = [Penalties(1.0, 0.001), Penalties(1.0, 4.0)]
    model = train(
        stories, labels, shared_parser("stanford"), grids=(grid, grid), without=["paragraph"]
    )
    for svm in (model.phrase, model.sentence):
        assert max(svm.weights, key=svm.weights.get) == "position:sentence 3"
        assert svm.penalties == grid[1] and np.linalg.norm(
            [*svm.weights.values()]
        ) == pytest.approx(1)


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story.id)
def test_tied_phrases_give_one_answer_in_any_order(story):
    model = load_model(WEIGHTS / "stanford.json").paper
    phrases, topics = score_phrases(analyse(story, shared_parser("stanford")), model)
    # As under the plain hinge: a step at sentence 2, and nothing else.
    phrases = break_ties([p._replace(salience=0.5 if p.sentence < 2 else -0.7) for p in phrases], 0)
    expected = choose_phrases(phrases, topics[:4], PAPER).chosen
    for seed in range(3):
        order = np.random.default_rng(seed).permutation(len(phrases)).tolist()
        shuffled = [
            phrases[i]._replace(needs=tuple(map(order.index, phrases[i].needs))) for i in order
        ]
        assert (
            sorted(order[i] for i in choose_phrases(shuffled, topics[:4], PAPER).chosen) == expected
        )
