"""The cutter's search against brute force, and what its shipped weights propose."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paper_repro.core.cut import cut
from paper_repro.core.story import Sentence
from paper_repro.ours.alignment import align
from paper_repro.ours.cutter import best_paths, gap_kinds, jump_chances, propose
from paper_repro.parsing.parsers import parse_all
from paper_repro.tool.engine import shared_parser


@settings(max_examples=30)
@given(st.integers(1, 7), st.integers(0, 999))
def test_the_search_against_brute_force(words, seed):
    jumps = np.random.default_rng(seed).normal(size=(words + 2, words + 2))
    jumps[np.tril_indices(words + 2)] = jumps[0, -1] = -np.inf
    every = {
        path: sum(jumps[a, b] for a, b in pairwise((0, *path, words + 1)))
        for length in range(1, words + 1)
        for path in combinations(range(1, words + 1), length)
    }
    ranked = sorted(every, key=lambda path: -every[path])
    best = [p for n in range(1, words + 1) for p in [x for x in ranked if len(x) == n][:3]]
    found = {path: score for score, path in best_paths(jumps, 3)}
    assert found == pytest.approx({path: every[path] for path in best})
    chances = np.zeros_like(jumps)
    for path, score in every.items():
        chances[[0, *path], [*path, words + 1]] += np.exp(score)
    assert np.exp(jump_chances(jumps)) == pytest.approx(chances / chances[0].sum())


def test_a_gap_is_known_by_what_hangs_on_it():
    # "Old ferries sank in Ohio"
    kinds = gap_kinds([2, 3, 0, 3, 4])
    assert kinds[3, 6] == kinds[0, 2] == 0  # A whole phrase goes.
    assert kinds[1, 3] == 1 and kinds[3, 5] == 2  # A word before or after it loses its head.
    assert kinds[1, 3] != kinds[0, 3]


def test_a_line_is_aligned_in_the_fewest_runs():
    sentence = ["the", "man", "saw", "the", "dog", "chase", "the", "cat"]
    assert align(["the", "cat"], sentence) == {0: 6, 1: 7}
    assert align(["a", "cat"], sentence) == {1: 7}


def proposed(text):
    (parse,) = parse_all(shared_parser("spacy"), [text])
    return [cut(Sentence(text, 0), parse, each.tokens).text for each in propose(text, parse, None)]


@pytest.mark.spacy
def test_it_cuts_an_aside_and_keeps_the_news():
    text = (
        "A fire destroyed the only school in Dunmere, a quiet town that is known for its apples "
        "and its long winters, on Monday morning, leaving about 300 pupils without classrooms."
    )
    best = next(line for line in proposed(text) if len(line.split()) < 20)
    assert best.startswith("A fire destroyed the only school in Dunmere") and "apples" not in best


@pytest.mark.spacy
def test_no_cut_splits_a_word():
    text = (
        "So-called experts from the state's oldest college didn't see the mayor's $4.5 million "
        "plan for a new four-lane bridge on Monday--or its long-term cost to the town."
    )
    lines = [line.lower().removesuffix(".").replace("--", " ") for line in proposed(text)]
    assert len(lines) > 20
    assert {*" ".join(lines).split()} <= {*text.lower()[:-1].replace("--", " ").split()}
