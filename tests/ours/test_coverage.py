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
from paper_repro.ours.guards.rule import Guards
from paper_repro.reading.cleaning import clean
from paper_repro.tool.engine import shared_parser

pytestmark = pytest.mark.spacy
WRITTEN_RULES = Guards(off=frozenset(["editors-keep-it"]))


def tempt(text, wanted, guards=WRITTEN_RULES, parser="spacy", count=1):
    """The lines for a predictor that wants just these words, on a budget with room for no more."""
    story, stems = clean(Record("", text)), stems_of(wanted)
    prediction = dict.fromkeys([*stems, *pairs_of(stems)], 0.9), [1.0] * len(story.sentences)
    limits = Limits(count=count, max_words=count_words(wanted))
    return [
        line.text
        for line in cover(
            story, prediction, shared_parser(parser), Style(guards=guards), limits
        ).lines
    ]


@pytest.mark.parametrize(
    ("group", "text", "bad"),
    [
        ("meaning", "The mayor allegedly took the money.", "The mayor took the money."),
        ("grammar", "The council called the parade off.", "The council called the parade."),
        (
            "alone",
            "Tom Hale and Bob Finch proposed a tax. It angered voters.",
            "It angered voters.",
        ),
    ],
)
def test_each_group_of_rules_binds_the_ilp(group, text, bad):
    off = frozenset(["editors-keep-it"])
    assert tempt(text, bad, Guards(**{group: False}, off=off)) == [bad]
    assert bad not in tempt(text, bad, Guards(off=off))


def test_it_runs_on_stanford_parses():
    text = "Nora Whitlock, a teacher from Ohio, was happy."
    for wanted in ("Nora Whitlock is a teacher from Ohio.", "Nora Whitlock was happy."):
        assert tempt(text, wanted, parser="stanford") == [wanted]


def test_a_reference_may_follow_what_explains_it():
    text = "A ferry hit a rock. The ferry lost power."
    assert tempt(text, text, count=2) == ["A ferry hit a rock.", "The ferry lost power."]
    assert tempt(text, "The ferry lost power.") == []


@pytest.mark.parametrize("system", ["briefing", "coverage"])
def test_it_says_when_nothing_safe_fits(system):
    result = highlight("Police denied that the mayor took the money.", system=system, max_words=5)
    assert not result and "fits the limits" in result.warnings[0]


@pytest.mark.parametrize("system", ["briefing", "coverage"])
def test_only_the_articles_words_and_no_repeats(system):
    for record in sample_records():
        lines = highlight(record.article, title=record.title, system=system)
        assert 2 <= len(lines) <= 4
        for line in lines:
            pointed = words(" ".join(record.article[start:end] for start, end in line.spans))
            free = {"is", "was", "were", "a", "an"}
            assert [w for w in words(line.text) if w not in free] == [
                w for w in pointed if w not in free
            ]
        for first, second in combinations([set(content_stems(line.text)) for line in lines], 2):
            assert not (first <= second or second <= first)
