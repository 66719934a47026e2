"""Other publishers' text and files give the sentences of the clean text."""

import gzip
import json
import textwrap
from contextlib import suppress
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_tool import command

from paper_repro import HighlightsError, highlight
from paper_repro.core.story import Record
from paper_repro.core.words import words
from paper_repro.corpus.sample import sample_records
from paper_repro.reading.cleaning import clean
from paper_repro.reading.fields import Failure, Fields
from paper_repro.reading.pages import as_plain_text
from paper_repro.reading.records import INPUT_FORMATS, read_bytes, read_records

LEAD = "Police said there was no evidence that Councillor Reed took bribes from the bridge firm."
REST = [
    "Repairs will cost the county about four million dollars and take at least nine months.",
    "Bus companies plan to send their drivers along the northern bypass until the work is done.",
]
ALL = [LEAD, *REST]
PROSE, BODY = " ".join(ALL), "".join(f"<p>{sentence}</p>" for sentence in ALL)


def sentences(record):
    return [" ".join(s.text.split()) for s in clean(as_plain_text(record)).sentences]


def page(body, head='<meta charset="utf-8">'):
    return f"<!doctype html><html><head>{head}</head><body><article>{body}</article></body></html>"


@pytest.mark.parametrize(
    "text",
    [
        "".join(ALL),
        "\n\n".join(f"{sentence}[{n}]" for n, sentence in enumerate(ALL, 1)),
        " ".join(f"{sentence}¹" for sentence in ALL),
        "\n\n".join(f"{sentence} 🎉" for sentence in ALL),
        "\n\n".join(textwrap.wrap(PROSE, 60)),
        "\n".join(f"> {line}" for line in textwrap.wrap(PROSE, 43)),
        f"DUNMERE/PORT ELLERY, June 4 (Reuters) - {PROSE}",
        f"Austin, TX – {PROSE}",
        f"LONDON: {PROSE}",
        f"London — {PROSE}",
        f"NEW YORK, March 3, 2026 /PRNewswire/ -- {PROSE}",
        f"Bridge is unsafe, engineer says\n\n{PROSE}",
        "\n\n".join(["Bridge repairs drag on", *ALL]),
        "\n".join(["Bridge is unsafe, engineer says", *ALL]),
        f"Bridge shut\n\nOSLO (AP) — {LEAD}\n\nWhat next\n\n{REST[0]} <em>{REST[1]}</em>",
        f"<table><tr><td>{LEAD}</td></tr></table><p>{REST[0]}</p><p>{REST[1]}</p>",
        PROSE.replace("Councillor ", "Councillor&nbsp;"),
        PROSE.replace("Councillor", "<del>Mayor</del> <ins>Councillor</ins>"),
        f"{PROSE} (Reporting by Ann Lee in Oslo; editing by Bo Li)",
    ],
)
def test_typed_text(text):
    assert sentences(Record("", text)) == ALL


@pytest.mark.parametrize("wrap", [str, page])
@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("that<br>Councillor", "that Councillor"),
        ("that U.S.<br>Senator", "that U.S. Senator"),
        ("that Mr.<br>\n<b>Al</b>", "that Mr. Al"),
        ("of this:<br>Councillor", "of this: Councillor"),
        ("that <span class='author'>Councillor</span>", "that Councillor"),
        ("that <button class='share'>Councillor</button>", "that Councillor"),
        ("that for 1<sup>1</sup>/<sub>2</sub> years", "that for 1 1/2 years"),
        ("that on <time>March 2</time> Councillor", "that on March 2 Councillor"),
        ("that <del>Mayor</del> <ins>Councillor</ins>", "that Councillor"),
        ("that for 10<sup>6</sup> dollars Councillor", "that for 10⁶ dollars Councillor"),
        ("that<sup><a href='#n'>2</a></sup> Councillor", "that Councillor"),
    ],
)
def test_markup_inside_a_sentence(wrap, marked, plain):
    found = sentences(Record("", wrap(BODY.replace("that Councillor", marked))))
    assert found == [LEAD.replace("that Councillor", plain), *REST]


def test_a_line_that_ends_in_an_abbreviation_runs_on():
    first = LEAD.replace("Councillor", "U.S. Senator")
    text = "\n".join([first.replace("U.S. ", "U.S.\n"), " ".join(REST)])
    assert sentences(Record("", text)) == [first, *REST]


def test_markdown_loses_what_is_struck_out():
    text = PROSE.replace("Councillor", "~~Mayor~~ <del>Judge</del> <ins>Councillor</ins>")
    assert sentences(Record("", text, layout="markdown")) == ALL


@pytest.mark.parametrize(
    "prose",
    [
        "The Food and Drug Administration (FDA) — America's drug regulator — approved the pill.",
        "Senator Ann Lee (D-Ohio) — Congress's oldest member — resigned on Monday.",
        "The Associated Press (AP) CEO resigned on Monday.",
        "The Cable News Network (CNN) — which broke the story — said that he had lied.",
        "FALSE — Councillor Reed took bribes from the firm.",
        "The bridge collapsed on Monday, killing four people (photo below).",
        "Reporting by The Courier showed that the mayor took bribes.",
        "Like many teenagers, she posted on Instagram every day.",
        "The mayor told Cable News Network (CNN) — in an interview — that it was safe.",
        "The firm had not paid Getty Images.",
        "Copyright law has not changed since 1998, the judge said.",
    ],
)
def test_prose_that_looks_like_furniture_stays(prose):
    assert sentences(Record("", f"{LEAD} {prose} {REST[0]}")) == [LEAD, prose, REST[0]]
    assert sentences(Record("", f"{prose}\n\n{LEAD}")) == [prose, LEAD]


def test_a_question_under_a_given_title_is_prose():
    text = "\n\n".join(["Remember the bridge?", *ALL])
    assert sentences(Record("", text, "Bridge shut")) == ["Remember the bridge?", *ALL]


def test_a_speakers_name_is_no_dateline():
    turns = [f"REED: {REST[0]}", f"ANN LEE: {REST[1]}"]
    assert sentences(Record("", "\n\n".join(turns))) == turns


def test_what_a_marked_up_body_loses_is_listed():
    text = f"{BODY}<h2>It is shut.</h2><aside>More</aside><table><tr><td>A</td><td>B</td></table>"
    assert sorted(highlight(text, system="lead").left_out) == [
        ("A B", "table"),
        ("It is shut.", "heading"),
        ("More", "aside"),
    ]


def test_all_that_is_left_out_is_listed():
    text = f"Bridge shut\n\nBy Ann Lee\n\nOSLO (AP) — {PROSE}\n\nCopyright 2026 The Courier."
    result = highlight(text, system="lead")
    reasons = [reason for _, reason in result.left_out]
    assert reasons == ["title", "heading", "dateline", "copyright"]
    kept = [*(line.text for line in result), *(piece for piece, _ in result.left_out)]
    assert sorted(words(" ".join(kept))) == sorted(words(text))
    shown = command("--system", "lead", "--explain", given=text.encode())[1]
    assert "Left out (dateline): OSLO (AP) —" in shown


def test_spans_of_marked_up_text_point_into_the_returned_article():
    result = highlight(BODY, system="lead")
    assert [result.article[slice(*line.spans[0])] for line in result] == ALL
    assert result.to_dict()["article"] == result.article


def test_what_publishers_have(tmp_path):
    row = {"id": "a", "fields": {"body": BODY}}
    item = f"<guid>a</guid><description>{escape(BODY)}</description>"
    entry = f'<entry><id>a</id><content type="html">{escape(BODY)}</content></entry>'
    files = {
        "array.json": json.dumps([row]).encode(),
        "answer.json": json.dumps({"response": {"results": [row]}}).encode(),
        "packed.jsonl.gz": gzip.compress(json.dumps(row).encode()),
        "feed.xml": f'<rss version="2.0"><channel><item>{item}</item></channel></rss>'.encode(),
        "feed.atom": f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'.encode(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "notes.rtf").write_text("{\\rtf1 words}")
    found = list(read_records(tmp_path, Fields(text="fields.body")))
    assert list(map(sentences, found)) == [ALL] * 5
    status, _, said = command(tmp_path, "--system=lead", "--text-field=fields.body")
    assert status == 0 and "skipped 1 of its files" in said
    out = command("--system=lead", "--input-format=csv", given=f"article\n{PROSE}\n".encode())[1]
    assert out == "".join(f"• {sentence}\n" for sentence in ALL)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7 ...", "Save it as text"),
        (b"{\\rtf1 words}", "Save it as text"),
        (b"https://example.org/news\n", "Give the saved page"),
        pytest.param(page('<a href="/">x</a>' * 230_000).encode(), "over the limit", id="links"),
    ],
)
def test_what_cannot_be_read_says_what_to_give(content, cause):
    status, out, said = command("--system=lead", given=content)
    assert (status, out) == (1, "") and cause in said


def test_an_open_quote_names_the_lines_that_it_took(tmp_path):
    (path := tmp_path / "a.csv").write_text(f'id,article\na,"{LEAD}\nb,{LEAD}\nc,{LEAD}\n')
    (failure,) = read_records(path)
    assert "lines 2 to 4 were not read" in failure.error


@pytest.mark.spacy
@settings(max_examples=40)
@given(
    st.sampled_from(sample_records()),
    st.integers(45, 110),
    st.sampled_from(["\n", "\r\n", " \n", "  ", "\xa0", "\n> "]),
    st.sampled_from([None, "<br>", "<br/>\n", " <b></b>", " <del>not</del> "]),
)
def test_wrapping_spacing_and_markup_change_no_highlight(record, width, end, tag):
    paragraphs = [each for each in record.article.split("\n") if each]
    options = {"break_on_hyphens": False, "break_long_words": False}
    wrapped = [textwrap.wrap(each, width, **options) for each in paragraphs]
    text = "\n\n".join(map(end.join, wrapped))
    if tag:
        text = "".join(f"<p>{tag.join(map(escape, lines))}</p>" for lines in wrapped)
    expected = highlight(record.article, title=record.title)
    assert list(map(str, highlight(text, title=record.title))) == list(map(str, expected))


PIECES = "<p> </p> <br> <sup> <table> <td> &amp; [1] > # * ` ( ) \" “ ” ' -- . , ; : ? { } [ ] 4 é"
PIECES += " said that and but who he she it they the The Ann Lee Dr. U.S. won left not if to (CNN)"
GENERATED = st.lists(st.sampled_from([*PIECES.split(), "\n", "\n\n", LEAD]), max_size=40)


@settings(max_examples=300)
@given(GENERATED, st.sampled_from(" \n"), st.sampled_from(list(INPUT_FORMATS)))
def test_readers_take_any_text(pieces, gap, form):
    with suppress(HighlightsError):
        for item in read_bytes(gap.join(pieces).encode(), "a", form=form):
            if not isinstance(item, Failure):
                story = clean(as_plain_text(item))
                assert all(0 <= s.start < s.end <= len(story.article) for s in story.sentences)


@pytest.mark.spacy
@settings(max_examples=300)
@given(GENERATED, st.sampled_from(["briefing", "coverage"]))
def test_the_rules_take_any_text(pieces, system):
    with suppress(HighlightsError):
        result = highlight(" ".join(pieces), system=system, explain=True)
        assert all(line.sentence in result.article for line in result)
        assert result or result.warnings


@pytest.mark.parametrize("top", ["", "<!-- saved -->\n", "<?xml version='1.0'?>"])
def test_a_page_in_a_string_is_a_page_however_it_starts(top):
    text = page(BODY, f"<style>{' ' * 200_000}</style>").replace(
        "<article>", "<nav>Go.</nav><article>"
    )
    assert sentences(Record("", top + text)) == ALL


def test_headings_and_cards_are_not_a_pages_prose():
    card = '<span><img src="a.png"><a href="/a">Al Reed</a><a href="/b">Reed resigns</a></span>'
    top = "<h1>Will the bridge close?</h1><h2>Police have their say.</h2>"
    teaser = f'<a href="/c"><p>{REST[0].replace("Repairs", "Tunnels")}</p></a>'
    text = page(top + BODY.replace("Reed", f"Reed{card}") + teaser, "<title>News</title>")
    assert sentences(Record("", text)) == ALL


def test_a_page_whose_prose_stands_in_no_paragraph():
    loose = "<br><br>".join(ALL * 4)
    teasers = "".join(
        f"<li><p>Another story, number {n}, is about something else.</p></li>" for n in range(30)
    )
    text = (
        f'<html><body><div class="article"><div>{loose}</div></div><ul>{teasers}</ul></body></html>'
    )
    assert sentences(Record("", text))[:3] == ALL
