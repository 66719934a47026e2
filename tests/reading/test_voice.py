"""Only what the article itself asserts is printed bare. The stories are model-written."""

import re
import tomllib
from pathlib import Path

import pytest

from paper_repro import highlight
from paper_repro.core.story import Record
from paper_repro.corpus.sample import sample_records
from paper_repro.reading.accounts import chances
from paper_repro.reading.cleaning import clean
from paper_repro.reading.quotations import quoted_sentences
from paper_repro.reading.voice import Voice, voice_of

INSIDE = "Look at the books. Tom Hale took the money. He hid it."
BEFORE, AFTER = "A council met on Monday. Lee said", "The council meets again on Friday."


def quoted(text, layout="plain"):
    story = clean(Record("", text, layout=layout))
    return [story.sentences[i].text for i in sorted({*quoted_sentences(text, story.sentences)})]


@pytest.mark.parametrize("marks", ['""', "“”", "‘’", "''", "«»", ("``", "''")])
@pytest.mark.parametrize("between", [" ", "\n\n", "\n\n{}"])
def test_a_quotation_runs_over_sentences_and_paragraphs(marks, between):
    inside = INSIDE.replace(". ", f".{between.format(marks[0])}")
    found = quoted(f"{BEFORE}: {marks[0]}{inside}{marks[1]}\n\n{AFTER}")
    assert any("Tom Hale took" in text for text in found) and AFTER not in found


def test_apostrophes_and_short_quotations_leave_a_sentence_the_articles():
    text = "The players' bus left in the '90s. \"No,\" Lee's aide said. It's ‘too late’ now."
    assert not quoted(f"{text} {AFTER}")


def test_a_block_quotation_unless_all_is_one():
    assert quoted(f"{BEFORE} this.\n\n> Hale took it.\n\n{AFTER}", "markdown") == ["Hale took it."]
    assert not quoted(f"> {BEFORE} this.\n>\n> {AFTER}")


def test_a_correction_reaches_the_top_of_a_long_story():
    body = " ".join(["Twelve people died in a crash, police said.", *[AFTER] * 30])
    story = clean(Record("", f"{body}\n\nEditor's note: Two people died, not twelve."))
    assert voice_of(story, 0) == Voice.CORRECTED != voice_of(story, 1)


@pytest.mark.parametrize(
    "note", ["For the record: Kimeli had a bad ankle.", "[^1]: No ban was ever imposed."]
)
def test_one_rare_word_ties_a_note_to_its_sentence(note):
    body = f"The council met on Monday. Rosa Kimeli is serving a ban. {AFTER}"
    story = clean(Record("", f"{body}\n\n{note}"))
    assert [voice_of(story, i) == Voice.CORRECTED for i in range(3)] == [False, True, False]


@pytest.mark.parametrize("verdict", ["Also wrong.", "Not true.", "False again!"])
def test_a_verdict_of_a_few_words_denies_the_sentence_above(verdict, monkeypatch):
    monkeypatch.setattr("paper_repro.reading.voice.THRESHOLD", 1)
    story = clean(Record("", f"{AFTER} The clerk forged court records. {verdict} {AFTER}"))
    assert voice_of(story, 1) == Voice.ACCOUNT


def test_long_sentences_under_long_headings_fit_the_encoder():
    heading = "## Zygmunt Przybyszewski and Xiomara Quetzalcoatl in Llanfairpwll"
    sentence = f"The council {'met in Szczebrzeszyn and ' * 12}left on Friday."
    story = clean(Record("", f"{heading}\n\n{sentence}\n\n" * 40, layout="markdown"))
    assert [len(chances(story, first)) for first in (0, 13, 26, 39)] == [13, 13, 13, 1]


@pytest.mark.parametrize("heading", ["What the judge says", "The allegations", "How the plot runs"])
def test_a_heading_of_a_few_words_announces_an_account(heading):
    story = clean(Record("", f"{AFTER}\n\n{heading}\n\nThe clerk forged court records."))
    assert story.sentences[1].text.startswith("The clerk") and voice_of(story, 1) == Voice.ACCOUNT


def test_plain_news_is_the_articles_own():
    stories = [clean(record) for record in sample_records()]
    assert [voice_of(story, 0) for story in stories].count(Voice.OWN) == 30
    voices = [voice_of(story, i) for story in stories for i in range(len(story.sentences))]
    assert voices.count(Voice.ACCOUNT) < len(voices) / 8


@pytest.mark.spacy
@pytest.mark.parametrize("system", ["briefing", "coverage"])
@pytest.mark.parametrize(
    "case",
    tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["case"],
    ids=lambda case: case["name"],
)
def test_no_false_line(system, case):
    lines = highlight(case["text"], system=system)
    assert (lines or lines.warnings) and not re.search(case["never"], str(lines))


@pytest.mark.spacy
@pytest.mark.parametrize("system", ["briefing", "coverage"])
@pytest.mark.parametrize("subject", ["He", "The 30-year-old", "The country"])
def test_a_reference_stands_only_under_its_own_sentence_uncut(system, subject, monkeypatch):
    monkeypatch.setattr("paper_repro.reading.voice.THRESHOLD", 1)
    above = "Dan Okafor was robbed in Chad by a neighbour on Friday."
    text = f"Al Reed opened a school in Mali on Monday. {above} {subject} won a prize in June."
    for count in (1, 2):
        lines = [line.text for line in highlight(text, system=system, count=count, focus="prize")]
        assert lines[-1].startswith(subject) == (count == 2) == ("prize" in lines[-1])
        assert count == 1 or lines[0] == above
