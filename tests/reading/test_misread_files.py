"""Files as they really arrive give the sentences of the clean story."""

import io
import json
import zipfile
from email.message import EmailMessage
from html import escape

import pytest
from test_reading import ALL, BODY, LEAD, PROSE, REST, page, sentences
from test_tool import command

from paper_repro import HighlightsError, highlight
from paper_repro.reading.records import read_bytes, read_records

ACCENTED = "Café owner René Voss won £5,000 in the town’s “baking” contest on Monday."
NOTICES = [
    "Members get our morning newsletter, and can cancel their subscription at any time.",
    "We and our partners use cookies to show you advertising that suits your interests.",
    "This article contains affiliate links.",
    "The Courier may earn a commission from purchases made through these links.",
    "The post Bridge shut appeared first on The Courier.",
]


def read(text, form=None):
    (record,) = read_bytes(text if isinstance(text, bytes) else text.encode(), "a", form=form)
    return sentences(record)


def feed(item):
    media = 'xmlns:media="http://search.yahoo.com/mrss/"'
    return f'<rss version="2.0" {media}><channel><item>{item}</item></channel></rss>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", ACCENTED),
        ("a.csv", f'id,article\r\n1,"{ACCENTED}"\r\n'),
        ("a.jsonl", json.dumps({"article": ACCENTED}, ensure_ascii=False) + "\n"),
        ("a.rss", feed(f"<description>{ACCENTED}</description>")),
        ("a.html", page(f"<p>{ACCENTED}</p>{BODY}")),
        ("b.html", page(f"<p>{ACCENTED}</p>{BODY}", '<meta charset="iso-8859-1">')),
    ],
)
def test_every_encoding_reads_the_same(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    (record,) = read_records(tmp_path / name)
    assert sentences(record)[0] == ACCENTED


def test_garbled_characters_are_mended_or_never_printed():
    assert read(ACCENTED.encode() + b"\n\n\xa9 2026") == [ACCENTED]
    result = highlight(ACCENTED.encode().decode("latin-1"), system="lead")
    assert result[0].text == result.to_dict()["article"][slice(*result[0].spans[0])] == ACCENTED
    result = highlight(f"Ren\ufffd Voss won. {PROSE}", system="lead")
    assert list(map(str, result)) == ALL and "wrong encoding" in result.warnings[0]


@pytest.mark.parametrize(
    "item",
    [
        f"<description>{escape(escape(BODY))}</description>",
        f"<description>{escape(f'<![CDATA[{BODY}]]>')}</description>",
        f"<description>{PROSE} The mayor plans to […]</description>",
        f"<description>{PROSE}</description><media:description>{ACCENTED * 9}</media:description>",
    ],
)
def test_feeds(item):
    assert read(feed(item)) == ALL


@pytest.mark.parametrize("notice", NOTICES)
def test_a_publishers_notice_is_no_part_of_the_story(notice):
    box = f"<div>{f'<p>{notice}</p>' * 9}</div>"
    assert read(f"{PROSE}\n\n{notice}") == ALL
    assert read(f"<html><body>{box}<div><h1>News</h1>{BODY}</div></body></html>") == ALL


def test_a_story_about_subscriptions_is_no_notice():
    story = ['"We will raise our subscription price," Lee said.', "The site uses cookies."]
    assert read(" ".join(story)) == story


def test_a_body_in_two_boxes_or_only_in_json_ld():
    last = "The mayor resigned on Tuesday over the delay."
    boxes = f'<div class="body">{BODY}</div><div>Ad</div><div class="body"><p>{last}</p></div>'
    assert read(f"<html><body>{boxes}</body></html>") == [*ALL, last]
    data = json.dumps({"@graph": [{"@type": "NewsArticle", "articleBody": PROSE}]})
    assert read(page(f'<script type="application/ld+json">{data}</script>')) == ALL


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "The author-\nity shut a well-\nknown bridge.",
            ["The authority shut a well-known bridge."],
        ),
        (
            "It shut the first-\nand second-class cars.",
            ["It shut the first- and second-class cars."],
        ),
        ("It <!-- he was drunk --> shut the \x1b[1mbridge\x1b[0m.", ["It shut the bridge."]),
        (
            'It has cracks."We will fix it," Lee said.',
            ["It has cracks.", '"We will fix it," Lee said.'],
        ),
        ('Lee said, "It has cracks."We will see.', ['Lee said, "It has cracks."', "We will see."]),
        (
            "It has cracks.‘We will fix it,’ Lee said.",
            ["It has cracks.", "‘We will fix it,’ Lee said."],
        ),
        (
            "It was directed by J.J. Abrams. He left.",
            ["It was directed by J.J. Abrams.", "He left."],
        ),
        ('A crash killed J.P. "The Bopper" Lee.', ['A crash killed J.P. "The Bopper" Lee.']),
        ("The VW ID. BUZZ is a van. It is new.", ["The VW ID. BUZZ is a van.", "It is new."]),
    ],
)
def test_typed_text(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    "half", ["Police said there is no evidence", "A man who once impersonated", "The son of former"]
)
def test_half_a_sentence_is_no_title(half):
    rest = f"Mayor Petra Halvane started a fire. {' '.join(REST)}"
    assert read(f"{half}\n{rest}")[0] == f"{half} Mayor Petra Halvane started a fire."
    assert read(f"The fire is out\n{rest}")[0] == "Mayor Petra Halvane started a fire."


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_an_email(subtype):
    message = EmailMessage()
    message["Subject"] = "Bridge"
    body = f"<p>{ACCENTED}</p>{BODY}" if subtype == "html" else f"{ACCENTED} {PROSE}\n-- \nI left."
    message.set_content(body, subtype=subtype, cte="quoted-printable")
    assert read(message.as_bytes()) == [ACCENTED, *ALL]


def test_a_word_file_reads_as_word_shows_it():
    def run(text, form=""):
        return f'<w:r><w:rPr>{form}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'

    box = f"<w:txbxContent><w:p>{run('It is a box.')}</w:p></w:txbxContent>"
    box = f"<w:r><w:pict>{box}</w:pict></w:r>"
    paragraphs = [
        '<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>' + run(LEAD[0]),
        run(LEAD[1:20]) + box + run(LEAD[20:]),
        run("40 ", "<w:dstrike/>") + run("Ask Bo. ", "<w:vanish/>") + run(REST[0]),
        run(REST[1], '<w:vanish w:val="0"/>'),
    ]
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    body, file = "".join(f"<w:p>{each}</w:p>" for each in paragraphs), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        document = f"<w:document {space}><w:body>{body}</w:body></w:document>"
        archive.writestr("word/document.xml", document)
    (record,) = read_bytes(file.getvalue(), "a", form="docx")
    assert sentences(record) == ALL and record.left_out == (("It is a box.", "text box"),)


def test_a_table_on_standard_input_is_a_table():
    table = f'id;article\na;{LEAD}\nb;"{REST[0]}"\n'
    out = command("--system=lead", "--format=jsonl", given=table.encode())[1]
    assert [json.loads(row)["id"] for row in out.splitlines()] == ["a", "b"]
    with pytest.raises(HighlightsError, match="--text-field"):
        read(table.replace("article", "body"))
    assert read(f"Pier shut, Lee says\n\nIt fell, sadly.\n\n{LEAD}") == [
        "It fell, sadly.",
        LEAD,
    ]


def test_between_tabs_a_quotation_mark_is_text():
    said = '"We won," Lee said.'
    assert read(f"id\tarticle\na\t{said} {LEAD}\n", "csv") == [said, LEAD]
