"""Each guard and rewrite, through the real parser, on sentences written for these tests."""

from itertools import combinations

import pytest

from paper_repro import highlight
from paper_repro.corpus.cleaning import clean
from paper_repro.corpus.sample import sample_records
from paper_repro.corpus.story import Record
from paper_repro.coverage.concepts import pairs_of, stems_of
from paper_repro.coverage.ilp import Style
from paper_repro.coverage.system import cover
from paper_repro.guards.clause import Guards
from paper_repro.lines.highlight import Limits
from paper_repro.tool.engine import shared_parser
from paper_repro.words import content_stems, count_words, words

pytestmark = pytest.mark.spacy
ALL_ON = Guards()


def tempt(text, wanted, guards=ALL_ON, parser="spacy", count=1):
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
    ("text", "distortion"),
    [
        ("Police denied that the mayor took the money.", "The mayor took the money."),
        ("Doctors hoped that the drug cured the disease.", "The drug cured the disease."),
        ("The mayor never took the money.", "The mayor took the money."),
        ("The mayor allegedly took the money.", "The mayor took the money."),
        ("The former mayor opened a shop.", "The mayor opened a shop."),
        ("A man waved a fake gun.", "A man waved a gun."),
        ("Nearly 300 people left town.", "300 people left town."),
        ("At least 30 people died.", "30 people died."),
        ("The mayor might leave the party.", "The mayor leave the party."),
        ("Schools will close their doors if snow falls.", "Schools will close their doors."),
        ("Drivers who ignore the signs face a fine.", "Drivers face a fine."),
        ("Tom Hale stole a car, police said.", "Tom Hale stole a car."),
        ("Prices will rise sharply, officials said.", "Prices will rise sharply."),
        ("Tom Hale took bribes, according to prosecutors.", "Tom Hale took bribes."),
        ("Nobody saw a doctor on Monday.", "Nobody saw a doctor."),
        ("In the final round of polling, Hale led the race.", "Hale led the race."),
        ("Ashby has the tallest tower in Ohio.", "Ashby has the tallest tower."),
    ],
)
def test_meaning_guard(text, distortion):
    assert tempt(text, distortion, Guards(meaning=False, grammar=False)) == [distortion]
    assert distortion not in tempt(text, distortion, Guards(grammar=False))
    assert distortion not in tempt(text, distortion)


@pytest.mark.parametrize(
    ("text", "broken"),
    [
        ("The council called off the annual parade.", "The council called the annual parade."),
        (
            "Ashby raised fares from five dollars to nine dollars.",
            "Ashby raised fares from five dollars.",
        ),
        ("The talks involved Kenya and Uganda.", "The talks involved Kenya."),
        ("Voters chose Nora Whitlock.", "Voters chose Whitlock."),
        ("Workers put the boxes on a truck.", "Workers put the boxes."),
        ('Tom Hale said, "We won the game on Monday."', 'Tom Hale said, "We won the game."'),
        ("Should cities ban cars?", "Should cities ban cars?"),
        ("Tom Hale, left, greets voters.", "Tom Hale, left, greets voters."),
    ],
)
def test_grammar_guard(text, broken):
    assert tempt(text, broken, Guards(meaning=False, grammar=False, alone=False)) == [broken]
    assert broken not in tempt(text, broken, Guards(meaning=False))


@pytest.mark.parametrize(
    "dangling",
    [
        "But voters rejected a tax.",
        "It angered many voters.",
        "They angered many voters.",
        "The move angered many voters.",
        "This angered many voters.",
        "He angered many voters.",
    ],
)
def test_standing_alone_guard(dangling):
    text = f"Tom Hale and Bob Finch proposed a tax. {dangling}"
    assert tempt(text, dangling, Guards(alone=False)) == [dangling]
    assert dangling not in tempt(text, dangling)


@pytest.mark.parametrize(
    ("text", "rewritten"),
    [
        (
            "Nora Whitlock, a teacher from Ohio, won a prize.",
            "Nora Whitlock is a teacher from Ohio.",
        ),
        (
            "Nora Whitlock, who teaches music in Ohio, won a prize.",
            "Nora Whitlock teaches music in Ohio.",
        ),
        (
            "A bridge, built by soldiers in 1961, collapsed.",
            "A bridge was built by soldiers in 1961.",
        ),
        ("A storm hit Ohio and destroyed 40 homes.", "A storm destroyed 40 homes."),
        ("A storm hit Ohio, and schools closed their doors.", "Schools closed their doors."),
        ("Schools closed after a storm hit Ohio.", "A storm hit Ohio."),
        ("Nora Whitlock said schools need money. She won a prize.", "Nora Whitlock won a prize."),
        (
            "Nora Whitlock said schools need money. Whitlock won a prize.",
            "Nora Whitlock won a prize.",
        ),
        ("Floods hit Kenya on Monday. The nation lost 40 bridges.", "Kenya lost 40 bridges."),
        ("Prices will rise, said Tom Hale, a banker in Ohio.", "Prices will rise, said Tom Hale."),
        ("Prices will rise, bank spokesman Tom Hale said.", "Prices will rise, Tom Hale said."),
        ("Four people were injured on Monday, officials said.", "Four people were injured."),
        ("Ashby built an enormous bridge.", "Ashby built a bridge."),
        ("Voters met on Monday. But voters rejected a tax.", "Voters rejected a tax."),
    ],
)
def test_rewrites_and_safe_cuts(text, rewritten):
    assert tempt(text, rewritten) == [rewritten]


def test_it_runs_on_stanford_parses():
    text = "Nora Whitlock, a teacher from Ohio, was happy."
    for wanted in ("Nora Whitlock is a teacher from Ohio.", "Nora Whitlock was happy."):
        assert tempt(text, wanted, parser="stanford") == [wanted]


def test_a_name_is_put_in_only_without_doubt():
    text = "Nora Whitlock said Ann Finch, 40, had left. She won a prize."
    for name in ("Nora Whitlock", "Ann Finch"):
        assert f"{name} won a prize." not in tempt(text, f"{name} won a prize.")


def test_a_reference_may_follow_what_explains_it():
    text = "A ferry hit a rock. The ferry lost power."
    assert tempt(text, text, count=2) == ["A ferry hit a rock.", "The ferry lost power."]
    assert tempt(text, "The ferry lost power.") == []


@pytest.mark.parametrize(
    ("text", "misleading"),
    [
        (
            "Nora Whitlock said schools need money. She's won a prize.",
            "Nora Whitlock's won a prize.",
        ),
        ("Rebels held ten nurses, then freed them.", "Rebels held ten nurses freed them."),
        ("Last year, floods closed a school in Ohio.", "Floods closed a school in Ohio."),
        ("The play was as popular in Ohio as it was in Utah.", "The play was as popular in Ohio."),
        ("Nora Whitlock, who police said fled, is 40.", "Nora Whitlock police said fled."),
        ("Tom Hale left the town, she said.", "Tom Hale left the town, she said."),
    ],
)
def test_cuts_and_repairs_that_would_mislead(text, misleading):
    assert misleading not in tempt(text, misleading)


def test_it_says_when_nothing_safe_fits():
    result = highlight("Police denied that the mayor took the money.", max_words=5)
    assert not result and "fits the limits" in result.warnings[0]


def test_only_the_articles_words_and_no_repeats():
    for record in sample_records():
        lines = highlight(record.article, title=record.title)
        assert 2 <= len(lines) <= 4
        for line in lines:
            pointed = words(" ".join(record.article[start:end] for start, end in line.spans))
            free = {"is", "was", "were", "a", "an"}
            assert [w for w in words(line.text) if w not in free] == [
                w for w in pointed if w not in free
            ]
        for first, second in combinations([set(content_stems(line.text)) for line in lines], 2):
            assert not (first <= second or second <= first)
