"""`coverage`, through the real parser, on sentences written for these tests."""

from itertools import combinations

import pytest

from paper_repro import highlight
from paper_repro.core.highlight import Limits
from paper_repro.core.story import Record
from paper_repro.core.words import content_stems, count_words, stems_of, words
from paper_repro.corpus.sample import sample_records
from paper_repro.ours.coverage.concepts import pairs_of
from paper_repro.ours.coverage.ilp import Style
from paper_repro.ours.coverage.system import cover
from paper_repro.ours.guards.rule import ALL_GUARDS, Guards
from paper_repro.reading.cleaning import clean
from paper_repro.tool.engine import shared_parser

pytestmark = pytest.mark.spacy
STOLE = "Tom Hale stole a red sports car from a locked garage in the north of Ohio late"


def tempt(text, wanted, guards=ALL_GUARDS, count=1):
    """The lines for a predictor that wants just these words, on a budget with room for no more."""
    story, stems = clean(Record("", text)), stems_of(wanted)
    prediction = dict.fromkeys([*stems, *pairs_of(stems)], 0.9), [1.0] * len(story.sentences)
    limits = Limits(count=count, max_words=count_words(wanted))
    outcome = cover(story, prediction, shared_parser("spacy"), Style(guards=guards), limits)
    return [line.text for line in outcome.lines]


@pytest.mark.parametrize(
    ("group", "text", "bad"),
    [
        ("meaning", f"{STOLE} on Monday, police said.", f"{STOLE} on Monday."),
        ("alone", "Tom Hale and Bob Finch back a tax. It angered voters.", "It angered voters."),
    ],
)
def test_each_group_of_rules_binds_the_ilp(group, text, bad):
    assert tempt(text, bad, Guards(**{group: False})) == [bad]
    assert bad not in tempt(text, bad)


def test_a_reference_may_follow_what_explains_it():
    text = "A ferry hit a rock. The ferry lost power."
    assert tempt(text, text, count=2) == ["A ferry hit a rock.", "The ferry lost power."]
    assert tempt(text, "The ferry lost power.") == []


@pytest.mark.parametrize("system", ["briefing", "coverage"])
def test_it_says_when_nothing_safe_fits(system):
    result = highlight("Police denied that the mayor took the money.", system=system, max_words=5)
    assert not result and result.warnings[0].code in ("nothing-fits", "main-news-too-long")


@pytest.mark.parametrize("system", ["briefing", "coverage"])
def test_only_the_articles_words_and_no_repeats(system):
    for record in sample_records():
        lines = highlight(record.article, title=record.title, system=system)
        assert 2 <= len(lines) <= 4
        for line in lines:
            pointed = words(" ".join(record.article[start:end] for start, end in line.spans))
            free = {"a", "an"}
            assert [w for w in words(line.text) if w not in free] == [
                w for w in pointed if w not in free
            ]
        for first, second in combinations([set(content_stems(line.text)) for line in lines], 2):
            assert not (first <= second or second <= first)
