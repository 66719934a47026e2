import io
import json
import tarfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paper_repro.core.errors import HighlightsError
from paper_repro.core.story import Record
from paper_repro.corpus import cnn, paragraphs
from paper_repro.corpus.captions import find_caption
from paper_repro.corpus.duc import read_duc
from paper_repro.corpus.splits import draw_confirming, split_2015
from paper_repro.reading.cleaning import clean
from paper_repro.reading.fields import Failure, Fields
from paper_repro.reading.records import read_records
from paper_repro.study.evaluation.partition import read_partition

ONE, TWO = "The dam failed on Monday.", "Two towns were flooded."


def sentences(text, **options):
    return [" ".join(s.text.split()) for s in clean(Record("", text, **options)).sentences]


@pytest.mark.parametrize(
    "text",
    [
        f"ELLERY, Maine (CNN) -- {ONE} {TWO} E-mail to a friend .",
        f"(CNN) -- {ONE}  Watch the water rise » {TWO} CNN's Ann Lee contributed to this report.",
        f"Dam fails\r\n\r\nBy Ann Lee\r\n\r\n{ONE}\r\n\r\nThe damage\r\n\r\n{TWO}\r\n",
        "The dam failed\non Monday. Two towns\nwere flooded.",
        f"- {ONE}\n- {TWO}\n",
        f"{ONE} {TWO} Copyright 2008 Some Agency. All rights reserved.",
    ],
)
def test_cleaning_leaves_the_prose(text):
    assert sentences(text) == [ONE, TWO]


def test_abbreviations_do_not_end_sentences():
    first = "Dr. Lee of the U.S. Army walked 3 1/2 miles, e.g. to St. Paul."
    assert sentences(f"{first} He lives in the U.S. She does not.") == [
        first,
        "He lives in the U.S.",
        "She does not.",
    ]


def test_spaced_tokens_are_not_headings():
    assert sentences("It rained , again . The dam failed .") == [
        "It rained , again .",
        "The dam failed .",
    ]


def test_markdown_is_read_as_shown():
    text = "# Dam *fails*\n\nThe **dam** failed on [Monday](http://x.example)."
    text += "\n\n```\ncode here.\n```\n"
    story = clean(Record("", text, layout="markdown"))
    assert story.title == "Dam fails"
    assert [s.text.replace(" ", "") for s in story.sentences] == [ONE.replace(" ", "")]


@given(
    st.lists(
        st.sampled_from(
            [ONE, TWO, "é😀", "\r\n", "\n\n", " ", "\xa0", "“Go,” ", "U.S. ", "»", "- "]
        )
    )
)
def test_offsets_hold(pieces):
    text = "".join(pieces)
    for sentence in clean(Record("", text)).sentences:
        assert text[sentence.start : sentence.end].split() == sentence.text.split()


def test_the_caption_rule_is_not_part_of_cleaning():
    story = clean(Record("", f"{ONE} Ann Lee, left, carries a sandbag. {TWO}"))
    assert len(story.sentences) == 3
    assert find_caption(story) == 1


@pytest.mark.parametrize(
    "content",
    [
        f"id,article\na,{ONE}\n",
        f"\ufeffID;Article\r\n\r\na;{ONE}\r\n;\r\n",
        f'My export\n\n"id"\t"article"\na\t"{ONE}"',
    ],
)
def test_sheets_read_alike(tmp_path, content):
    (path := tmp_path / "news.CSV").write_bytes(content.encode())
    assert list(read_records(path)) == [Record("a", ONE)]


def test_a_bad_line_costs_only_itself(tmp_path):
    good = json.dumps({"key": 7, "body": ONE}).encode()
    (path := tmp_path / "news.jsonl").write_bytes(
        b"\n".join([good, b"{oops", b'{"key": 8, "body": "\\ud800"}', good])
    )
    items = list(read_records(path, Fields(text="body", id="key")))
    assert [type(item) for item in items] == [Record, Failure, Failure, Record]
    assert "news.jsonl, line 2: not JSON" in items[1].error
    assert "half of a character" in items[2].error


@pytest.mark.parametrize("source", ["jsonl", "parquet", "folder", "tgz"])
def test_every_source_gives_the_same_story(tmp_path, source):
    rows = [
        {"id": name, "article": f"{ONE} {TWO}", "highlights": "NEW: Dam fails .\nTowns flood ."}
        for name in "ba"
    ]
    story = f"{ONE}\n\n{TWO}\n\n@highlight\n\nNEW: Dam fails\n\n@highlight\n\nTowns flood".encode()
    if source == "jsonl":
        (tmp_path / "train.jsonl").write_text("\n".join(map(json.dumps, rows)))
    elif source == "parquet":
        pd.DataFrame(rows).to_parquet(tmp_path / "train-00000-of-00003.parquet")
    elif source == "folder":
        (tmp_path / "a.story").write_bytes(story)
    else:
        with tarfile.open(tmp_path / "cnn_stories.tgz", "w:gz") as archive:
            member = tarfile.TarInfo("./cnn/stories/a.story")
            member.size = len(story)
            archive.addfile(member, io.BytesIO(story))
    sources, listed = cnn.local_sources(tmp_path), cnn.Listed("cnn-2007", "test", "a", "")
    (found,) = cnn.select(sources, [listed]).values()
    assert (found.id, found.text, found.has_paragraphs) == ("a", f"{ONE} {TWO}", False)
    assert found.references == (("Dam fails", "Towns flood"),)
    with pytest.raises(HighlightsError, match="missing, first zzz"):
        cnn.select(sources, [listed._replace(id="zzz")])


def test_near_copies_of_test_stories_do_not_train():
    test = Record("t", f"{ONE} {TWO}")
    others = [
        Record("a", f"{ONE} {TWO} Rain goes on."),
        Record("b", "A cat won the town's yearly prize."),
    ]
    assert [record.id for record in split_2015(others, [test]).development] == ["b"]


@pytest.fixture
def duc(tmp_path):
    document = tmp_path / "docs.with.sentence.breaks" / "d061j" / "WSJ88-0001.S"
    abstract = tmp_path / "summaries" / "d061jb" / "perdocs"
    for path in (document, abstract):
        path.parent.mkdir(parents=True)
    document.write_text(
        f'<DOC><HL><s n="1">Dam fails</s></HL><DD><s n="2">1988</s></DD>\n'
        f'<TEXT><s n="4"> {TWO}</s></TEXT><LP><s n="3">{ONE}</s></LP></DOC>'
    )
    abstract.write_bytes(b'<SUM DOCREF=" WSJ88-0001">A dam\r\nfailed. Towns flooded.</SUM>')
    return tmp_path, document, abstract


def test_duc_reader(duc):
    (story,) = read_duc(duc[0])
    assert (story.id, story.title, story.text) == ("d061/WSJ88-0001", "Dam fails", f"{ONE} {TWO}")
    assert story.references == (("A dam failed.", "Towns flooded."),)


@pytest.mark.parametrize("file", [1, 2])
def test_a_truncated_duc_file_is_named(duc, file):
    duc[file].write_bytes(duc[file].read_bytes()[:-8])
    with pytest.raises(HighlightsError, match=f"{duc[file].name}: the file is cut short"):
        read_duc(duc[0])


def test_a_missing_abstract_is_named(duc):
    duc[2].unlink()
    with pytest.raises(HighlightsError, match="abstract of d061/WSJ88-0001"):
        read_duc(duc[0])


def test_table7_list(tmp_path):
    stories, path = ["d061/AP88-0001", "d062/AP88-0002"], tmp_path / "ids.txt"
    path.write_bytes(b"My list\r\n\r\nap88-0002;\r\nd061/AP88-0001\r\n")
    assert read_partition(path, stories) == stories
    path.write_text("AP88-0001\nAP88-0009")
    with pytest.raises(HighlightsError, match="line 2: AP88-0009"):
        read_partition(path, stories)


def test_paragraph_breaks_carry_over_to_a_copy_with_other_words(monkeypatch):
    story = clean(Record("a", f"OSLO (CNN) -- {ONE} It rained on. {TWO}"))
    breaks = paragraphs.find_breaks(
        story.article, f"(CNN) -- {ONE} It rained and rained on.\n\n{TWO}"
    )
    monkeypatch.setattr(paragraphs, "_stored", lambda: {"a": breaks})
    assert [s.paragraph for s in paragraphs.with_paragraphs(story).sentences] == [0, 0, 1]


def test_confirming_stories_are_datelined_new_and_never_train():
    texts = {"a": f"(CNN) -- {TWO}", "b": f"OSLO, Norway (CNN) -- {ONE}"}
    texts |= dict.fromkeys("cd", "ROME (CNN) -- A cat won the town's yearly prize for mousing.")
    drawn = draw_confirming([Record(*each) for each in texts.items()], [Record("used", ONE)])
    assert [[record.id for record in split] for split in drawn] == [[], [], ["c"]]
    listed = cnn.listed_stories()
    assert len({entry.id for entry in listed}) == len(listed)
    assert [entry.split for entry in listed if entry.corpus == "cnn-confirm"] == ["test"] * 600
