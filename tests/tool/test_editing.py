"""Limits that keep the news, and the editor's last word: pins, alternatives, checks, digests."""

import json
import pickle
import re

import pytest
from conftest import ROOT
from test_tool import command

from paper_repro import HighlightsError, check, highlight

pytestmark = pytest.mark.spacy
NEWS = (
    "Dunmere Motors said it will lay off 2,400 workers at its two plants in Ohio by March, "
    "after a long and bitter year in which sales of its trucks fell in every one of its markets."
)
REST = (
    " The union, which represents most of the workers, called a strike for Monday."
    " Dunmere Motors lost $90 million last year. The state offered $5 million for retraining."
    " Talks resume on Friday."
)
ARTICLE = NEWS + REST
OURS = pytest.mark.parametrize("system", ["briefing", "coverage"])


def codes(result):
    return [warning.code for warning in result.warnings]


@pytest.mark.parametrize(
    "limits", [{"count": 1, "max_chars": 140}, {"count": 3, "max_chars": 110}, {"max_words": 30}]
)
def test_under_a_limit_the_first_line_is_the_main_news(limits):
    first = highlight(ARTICLE, **limits)[0]
    assert first.sentence == NEWS and "2,400 workers" in first.text


@pytest.mark.parametrize("most", [110, 120, 130, 140])
def test_a_wrong_parse_does_not_cost_the_main_news_its_verb(most):
    result = highlight((ROOT / "examples/ferry.txt").read_text(), count=1, max_chars=most)
    assert "passengers spent Tuesday" in str(result) or codes(result) == ["main-news-too-long"]
    assert result or most < 130


@pytest.mark.parametrize("limits", [{"max_chars": 25}, {"max_chars": 110, "compress": False}])
def test_trivia_never_stands_in_for_news_that_does_not_fit(limits):
    result = highlight(ARTICLE, **limits)
    assert not result and codes(result) == ["main-news-too-long"]
    assert "sentence 1 (Dunmere Motors said it" in result.warnings[0]


@OURS
def test_a_pinned_sentence_is_used_and_a_banned_one_is_not(system):
    usual = highlight(ARTICLE, system=system, count=2)
    assert "Talks" not in str(usual)
    assert "Talks resume" in str(highlight(ARTICLE, system=system, count=2, pin="TALKS resume"))
    banned = highlight(ARTICLE, system=system, count=2, ban=[line.sentence for line in usual])
    assert banned and {x.sentence for x in banned}.isdisjoint(x.sentence for x in usual)
    assert codes(highlight(ARTICLE, system=system, ban="zebra")) == ["no-such-sentence"]


def test_a_pin_that_is_someone_elses_word_is_printed_with_a_warning():
    text = f'{ARTICLE} "I have had enough. Tom Hale stole the pension fund. He must go," Lee said.'
    assert "stole" not in str(highlight(text, focus="stole"))
    result = highlight(text, pin="stole the pension")
    assert "stole" in str(result) and codes(result) == ["pin-other-voice"]


@OURS
def test_each_alternative_can_stand_in_its_lines_place(system):
    options = {"system": system, "count": 2, "max_chars": 130}
    result = highlight(ARTICLE, alternatives=3, **options)
    assert list(result) == list(highlight(ARTICLE, **options))
    for line, other in (result, result[::-1]):
        texts = [each.text for each in (line, *line.alternatives)]
        assert 1 < len(set(texts)) == len(texts) <= 4 and max(map(len, texts)) <= 130
        assert other.sentence not in [each.sentence for each in line.alternatives]
    flags = [f"--system={system}", "--count=2", "--max-chars=130", "--alternatives=3"]
    record = json.loads(command(*flags, "--format=jsonl", given=ARTICLE.encode())[1])
    assert record == result.to_dict() | {"id": "stdin"}


@pytest.mark.parametrize(
    "options", [{"pin": " "}, {"ban": 4}, {"alternatives": -1}, {"pin": "a", "system": "phrase"}]
)
def test_a_wish_that_cannot_be_used(options):
    with pytest.raises(HighlightsError, match=next(iter(options))):
        highlight(ARTICLE, **options)


def test_a_typed_line():
    assert check(ARTICLE, "Dunmere Motors said it will lay off 2,400 workers").passed
    found = check(ARTICLE, "Dunmere Motors said it will sack 2,400 union workers in Ohio")
    assert (found.sentence, found.missing, found.borrowed) == (NEWS, ("sack",), ("union",))
    assert not found.passed and "cannot see" in str(found)
    assert check(ARTICLE, "Zebras fly").sentence is None
    denied = check("Tom Hale didn't take the money.", "Tom Hale took the money")
    assert "negation" in [each.rule for each in denied.broken]
    assert check("Tom Hale didn't take the money.", "Hale didn't take the money").passed


def test_the_command_checks_lines():
    given = b"The mayor allegedly took the money."
    status, out, _ = command("--check", "The mayor took the money", "--format=jsonl", given=given)
    assert status == 1 and json.loads(out)["broken"][0]["words"] == ["allegedly"]


FEED = f"""<rss version="2.0"><channel><title>News</title>
<item><title>Jobs [go] &lt;b&gt;</title><link>https://example.org/a_(b)?c=1&amp;d="2"</link>
<pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate><description>{ARTICLE}</description></item>
<item><title>Trap</title><link>javascript:alert(1)</link><description>{ARTICLE}</description></item>
</channel></rss>"""


def test_a_digest_of_a_feed_and_a_folder(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.rss").write_text(FEED)
    row = {"title": "Row", "URL": "http://example.org/row", "date": "2 May", "article": ARTICLE}
    (folder / "b.jsonl").write_text(json.dumps(row))
    status, markdown, _ = command(folder, "--digest", "--system=lead")
    link = "https://example.org/a_%28b%29?c=1&d=%222%22"
    assert status == 0 and f"## [Jobs \\[go\\] \\<b\\>]({link})\n\n2024-03-05\n\n- Dun" in markdown
    assert "## Trap\n\n- " in markdown and "## [Row](http://example.org/row)\n\n2 May" in markdown
    page = command(folder, "--digest", "--system=lead", "--format=html")[1]
    assert page.count("<a href=") == 2 and page.count("<li>") == 9
    assert "<b>" not in page and "javascript" not in page


def test_warnings_and_errors_have_codes():
    (warning,) = highlight(NEWS).warnings
    assert pickle.loads(pickle.dumps(warning)).code == "too-few" and isinstance(warning, str)
    given = f'{{"article": "{NEWS}"}}\n{{"article": " "}}\n{{"body": "x"}}\n'.encode()
    rows = map(json.loads, command("--format=jsonl", "--system=lead", given=given)[1].splitlines())
    found = [row.get("error_code") or row["warning_codes"] for row in rows]
    assert found == [["too-few"], "empty", "no-field"]


def test_every_code_is_in_the_manual():
    source = "".join(path.read_text() for path in (ROOT / "paper_repro").rglob("*.py"))
    used = set(re.findall(r'Notice\(\s*"([a-z-]+)"', source))
    manual = (ROOT / "docs/tool.md").read_text()
    assert len(used) > 15 and not [code for code in used if f"`{code}`" not in manual]
