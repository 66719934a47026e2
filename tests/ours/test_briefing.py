"""`briefing`: its ILP against brute force, its labels, and what it says of its choices."""

import json
from dataclasses import replace
from functools import partial
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_tool import command

from paper_repro import HighlightsError, highlight
from paper_repro.core.files import WEIGHTS, read_json
from paper_repro.core.highlight import Limits
from paper_repro.core.story import Record
from paper_repro.corpus import cnn
from paper_repro.corpus.sample import sample_records
from paper_repro.ours.briefing.grader import harm
from paper_repro.ours.briefing.ilp import Costs, weigh_lines
from paper_repro.ours.briefing.system import brief, weigh
from paper_repro.ours.candidates import candidates
from paper_repro.ours.choosing import best_choice
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.rule import Guards
from paper_repro.ours.network import read_network
from paper_repro.ours.training.briefing import train_choice, train_editors
from paper_repro.ours.training.cutter import cut_examples
from paper_repro.ours.training.grader import graded_cuts, train_grader
from paper_repro.ours.training.labels import Labels, apply_judgements, apply_labels, to_labels
from paper_repro.parsing.parsers import parse_all
from paper_repro.reading.cleaning import clean
from paper_repro.study import train
from paper_repro.tool.engine import shared_parser
from paper_repro.tool.model_file import BRIEFING, Model, load_model, save_model

pytestmark = pytest.mark.spacy
NEWS = "A fire destroyed the only school in Dunmere on Monday, police said."
TEASED = f"It was a morning like any other. Then came the smoke. {NEWS} About 300 pupils will "
TEASED += "move to a church hall until May. Repairs will cost $4 million. The school has a cat."
APART = ["Floods closed six roads.", "A judge fined Tom Hale.", "Prices rose.", "Ashby won gold."]
ONLY_WORTH = Costs(easy_line=0, word_beyond=0, depth=0, flow=0)


def chosen(sentences, worth, costs, limits):
    """The numbers of the sentences that the ILP takes, when each can only be whole."""
    story, found = clean(Record("", " ".join(sentences))), []
    for n, parse in enumerate(parse_all(shared_parser("spacy"), sentences)):
        s, uncut = Syntax(sentences[n], parse), Limits(compress=False)
        found += candidates(story, n, s, Mentions(story), frozenset(), uncut, Guards())
    objective = partial(weigh_lines, dict(zip(found, worth, strict=True)), costs, limits)
    return [each.sentence for each in best_choice(story, found, objective, limits)[0]]


@settings(max_examples=40)
@given(st.lists(st.integers(-5, 5), min_size=4, max_size=4), st.integers(1, 3), st.integers(2, 14))
def test_the_ilp_against_brute_force(worth, count, max_words):
    def value(chosen):
        near = sum(n + 1 in chosen for n in chosen)
        return len(chosen), sum(worth[n] - len(APART[n].split()) / 4 for n in chosen) + near / 2

    sets = (each for size in range(count + 1) for each in combinations(range(4), size))
    fitting = [s for s in sets if sum(len(APART[n].split()) for n in s) <= max_words]
    costs, limits = replace(ONLY_WORTH, word_beyond=0.25, flow=0.5), Limits(count, max_words)
    assert value(chosen(APART, worth, costs, limits)) == max(map(value, fitting))


def test_a_line_pays_for_a_missing_introduction():
    sentences = ["A ferry hit a rock.", "Prices rose.", "The ferry sank.", "Ashby won gold."]
    costs = replace(ONLY_WORTH, unclear=1, repeat=0)
    for first, expected in ((3, [0, 2]), (-9, [1, 3])):
        assert chosen(sentences, [first, 1, 1.05, 1], costs, Limits(count=2)) == expected


def test_it_passes_over_a_teaser():
    lines = highlight(TEASED)
    assert lines[0].sentence == NEWS and len(lines) == 3


def test_the_title_points_to_the_main_news():
    text = "A judge fined a bus firm $2 million on Monday. Floods closed six roads on Monday."
    stories = (clean(Record("", text, title)) for title in (None, "Floods closed six roads"))
    without, titled = (weigh(story, load_model(BRIEFING).briefing)[1][1] for story in stories)
    assert titled > 3 * without


@pytest.mark.parametrize("system", ["briefing", "coverage"])
def test_focus(system):
    assert "cat" not in str(highlight(TEASED, system=system, count=2))
    assert "cat" in str(highlight(TEASED, system=system, count=2, focus="Cats"))
    assert "not in the article" in highlight(TEASED, system=system, focus=["zebra"]).warnings[-1]


@pytest.mark.parametrize(
    "options", [{"focus": " "}, {"focus": 4}, {"focus": "a", "system": "lead"}]
)
def test_a_focus_that_cannot_be_used(options):
    with pytest.raises(HighlightsError, match="focus"):
        highlight(TEASED, **options)


def test_explanations_in_every_format():
    text = "Nora Whitlock said it rained. But Whitlock allegedly stole a bus in Ohio."
    options = {"count": 1, "focus": "bus"}
    result = highlight(text, explain=True, **options)
    (line,) = result
    assert line.text == "Nora Whitlock allegedly stole a bus in Ohio." and line.rewritten
    assert line.explanation.rewrites == ("full-name",) and "'bus'" in line.explanation.why
    assert "But Whitlock" in line.explanation.cut
    flags = ["--count=1", "--focus=bus", "--explain"]
    record = json.loads(command(*flags, "--format=jsonl", given=text.encode())[1])
    assert record == result.to_dict() | {"id": "stdin"}
    for form in ("text", "markdown", "html"):
        assert "Rewritten by full-name" in command(*flags, "--format", form, given=text.encode())[1]
    assert highlight(text, **options)[0].explanation is None
    assert "was rewritten" in command(*flags[:2], given=text.encode())[2]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"Claim\n\nHale owns an island.\n\nRating\n\nFalse\n\n{NEWS}", "a fact check"),
        ("\n".join(f"{n}. Visit the old harbor." for n in range(1, 7)), "a list"),
        ("HOST: Who won the vote?\nHALE: We won the vote.\n" * 3, "a transcript"),
    ],
)
def test_what_is_not_reported_news_gets_a_warning(text, kind):
    assert any(kind in warning for warning in highlight(text).warnings)
    assert not highlight(TEASED).warnings


def test_a_model_without_its_weights_selects_coverage():
    old = WEIGHTS / "coverage.json"
    assert highlight(TEASED, model=old).to_dict()["system"] == "coverage"
    with pytest.raises(HighlightsError, match="no weights for the briefing"):
        highlight(TEASED, model=old, system="briefing")


def test_labels_follow_words_and_not_sentence_numbers():
    line = {"sentence": 1, "text": "A fire destroyed the only school in Dunmere, police said."}
    seen = {"sentences": ["It was a morning like any other. Then came the smoke.", NEWS]}
    labels = to_labels(TEASED, seen | {"highlights": [line]})
    assert labels.lines == ("11-18 21-22",)
    story, parser = clean(Record("", TEASED.replace(" Then", "\n\nThen"))), shared_parser("spacy")
    labelled = apply_labels(story, labels)
    assert (labelled.read, labelled.lines[0].sentence) == (3, 2)
    (example,) = cut_examples(labelled, labelled, parser)
    assert example.best == example.tight == [1, 2, 3, 4, 5, 6, 7, 8, 11, 12]
    judged = apply_judgements(story, Labels(*labels[:2], ("3:0 8:0? 15:3",)))
    assert (judged.grades, judged.unclear) == ({0: 0, 1: 0, 2: 3}, {1})
    assert apply_labels(clean(Record("", TEASED.replace("fire", "flood"))), labels) is None


def test_training_learns_what_it_is_shown(tmp_path):
    stories = [clean(record) for record in sample_records()]
    third = [
        {
            "sentences": [x.text for x in s.sentences],
            "highlights": [{"sentence": 2, "text": s.sentences[2].text}],
        }
        for s in stories
    ]
    labelled = [
        apply_labels(s, to_labels(s.article, r)) for s, r in zip(stories, third, strict=True)
    ]
    model = train_choice(train_editors(stories), labelled * 20, [])
    save_model(Model(briefing=model), tmp_path / "model.json")
    stored = load_model(tmp_path / "model.json").briefing
    lines = brief(stories[0], stored, shared_parser("spacy")).lines
    assert any(line.explanation.why.startswith("Sentence 3 is likely") for line in lines)


def test_the_grader_learns_from_graded_cuts(tmp_path):
    story = clean(Record("", NEWS))
    seen = to_labels(NEWS, {"sentences": [NEWS], "highlights": []})
    graded = apply_labels(story, seen._replace(lines=("0-11:3", "0-7 10-11:0", "0-11")))
    examples = list(graded_cuts(graded, {}, shared_parser("spacy")))
    assert [harm for _, harm in examples] == [0, 1]
    train_grader(examples * 500, tmp_path)
    network = read_network(read_json(tmp_path / "grader.json", "grader"))
    good, bad = network([row for row, _ in examples])
    assert good + 0.5 < bad


def test_a_broken_cut_harms_more_than_a_clean_one():
    text = "A fire destroyed the only school in Dunmere, a quiet town, after a storm on Monday."
    story = clean(Record("", text))
    s = Syntax(text, *parse_all(shared_parser("spacy"), [text]))
    (whole,) = candidates(story, 0, s, Mentions(story), None, Limits(compress=False), Guards())

    def without(*dropped):
        kept = frozenset(word for word in s.words if word not in dropped)
        return harm(replace(whole, kept=kept, doubt=2.0), {}, None)

    assert 0 == without() < without(9, 10, 11) < without(2, 3)


def test_a_closing_it_stands_only_under_the_whole_sentence():
    text = f"{NEWS.replace('police said', 'a pupil told a court')} Tom Hale denies it."
    assert "denies it" in str(highlight(text, count=2))
    assert "denies it" not in str(highlight(text, count=2, max_chars=70))


def test_it_says_when_the_opening_is_not_the_articles_word():
    text = f"Tom Hale owns a castle in Spain. Not true. {NEWS}"
    result = highlight(text, count=1)
    assert "castle" not in str(result) and result.warnings[0].code == "opening-other-voice"


def test_none_of_the_studys_stories_trains_it():
    listed = [*train.read_labels(), *train.read_labels(train.JUDGEMENTS)]
    assert (
        train.read_labels(train.TIGHT_CUTS).keys()
        <= train.read_labels(train.CUTS).keys()
        <= {*listed}
    )
    listed += train.EDITED.read_text().split()
    assert train.read_labels(train.GRADES).keys() <= {*listed}
    assert len(set(listed)) == len(listed) > 15_000
    assert set(listed).isdisjoint(entry.id for entry in cnn.listed_stories())
