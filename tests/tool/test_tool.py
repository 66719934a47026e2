import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from paper_repro import HighlightsError, highlight
from paper_repro.core.errors import SetupError
from paper_repro.core.files import WEIGHTS
from paper_repro.core.words import count_words, words
from paper_repro.corpus.sample import sample_records
from paper_repro.parsing import spacy as spacy_adapter
from paper_repro.reading.sentences import SPLITTER
from paper_repro.tool import settings as tool_settings
from paper_repro.tool.model_file import load_model, save_model
from paper_repro.tool.settings import OFFERED

HIGHLIGHTS = Path(sys.executable).with_name("highlights")
HOSTILE = "A <script>alert(1)</script> tag cost $5 or $6 and *one* [star](x) on Monday."


def command(*arguments, given=b"", **options):
    done = subprocess.run(
        [HIGHLIGHTS, *map(str, arguments)], input=given, capture_output=True, **options
    )
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.spacy
@settings(max_examples=120)
@given(
    st.sampled_from(sample_records()),
    st.sampled_from(OFFERED),
    st.none() | st.integers(1, 6),
    st.none() | st.integers(1, 60),
    st.none() | st.integers(1, 140),
    st.booleans(),
)
def test_limits_hold_and_a_shortfall_is_explained(
    record, system, count, max_words, max_chars, compress
):
    limits = {"count": count, "max_words": max_words, "max_chars": max_chars, "compress": compress}
    lines = highlight(record.article, system=system, **limits)
    assert sum(count_words(line.text) for line in lines) <= (max_words or 1000)
    assert all(len(line.text) <= (max_chars or 1000) for line in lines)
    assert len(lines) <= (count or 4)
    assert len(lines) >= (count or 1) or lines.warnings
    assert compress or all(words(line.text) == words(line.sentence) for line in lines)


@pytest.mark.parametrize("system", OFFERED)
def test_offsets_count_the_text_as_given(system):
    text = (
        "Café fire\r\n\r\nA fire 🔥 destroyed José’s café in the U.S. capital\r\non Monday, e.g. "
        "the kitchen.\r\n\r\nRepairs will take 3\xa01/2 weeks and cost 40% more, "
        "“a shock” to owners."
    )
    lines = highlight(text, system=system)
    assert lines and "only 2 sentences" in lines.warnings[-1]
    for line in lines:
        assert line.sentence in text
        assert words(" ".join(text[start:end] for start, end in line.spans)) == words(line.text)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" \n", {}, "empty"),
        (b"bytes", {}, "must be strings"),
        ("a\0b", {}, "binary"),
        ("Der Hund ist nicht mit dem Mann auf der Straße und die Katze auch nicht.", {}, "English"),
        ("東京で大きな地震がありました。", {}, "English"),
        pytest.param("The dam failed. " * 130_000, {}, "over the limit", id="long"),
        ("The dam failed.", {"system": "best"}, "Choose from lead"),
        ("The dam failed.", {"count": 0}, "above zero"),
        ("The dam failed.", {"model": "missing.json"}, "missing.json: No such file"),
        (
            "The dam failed.",
            {"model": SPLITTER},
            "not a story-highlights model",
        ),
        (
            "The dam failed.",
            {"model": WEIGHTS / "spacy.json"},
            "no weights for the coverage",
        ),
    ],
)
def test_bad_input_names_its_cause(text, options, cause):
    with pytest.raises(HighlightsError, match=cause):
        highlight(text, **options)


def test_a_huge_sentence_is_skipped(article):
    lines = highlight(f"{article}\n\nThe {'very ' * 5000}long road closed.")
    assert list(lines) == list(highlight(article))
    assert any("Skipped 1 sentence" in warning for warning in lines.warnings)


@pytest.mark.spacy
def test_threads_agree_and_nothing_is_printed(capfd):
    texts = [record.article for record in sample_records()[:12]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(highlight, texts)) == list(map(highlight, texts))
    assert capfd.readouterr() == ("", "")


def test_without_spacys_model_only_the_default_falls_back(monkeypatch, article):
    monkeypatch.setattr(spacy_adapter, "_MODEL", "no_such_model")
    monkeypatch.setattr(tool_settings, "_default_parser", tool_settings._default_parser.__wrapped__)
    lines = highlight(article)
    assert list(lines) == list(highlight(article, parser="stanford"))
    assert "python -m spacy download" in lines.warnings[0]
    with pytest.raises(SetupError):
        spacy_adapter.SpacyParser()


@pytest.mark.parametrize("name", ["stanford", "spacy", "coverage", "briefing"])
def test_models_open_whole(tmp_path, name):
    shipped = WEIGHTS / f"{name}.json"
    save_model(load_model(shipped), tmp_path / "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == shipped.read_bytes()
    (tmp_path / "copy.json").write_text(
        shipped.read_text().replace('"version": ', '"version": 9', 1)
    )
    with pytest.raises(HighlightsError, match="format version 9"):
        load_model(tmp_path / "copy.json")


def test_a_folder_of_every_format(tmp_path, article):
    title, *paragraphs = filter(None, article.split("\n"))
    body = "\n\n".join(paragraphs)
    html = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    files = {
        "a.txt": article,
        "b.md": f"# {title}\n\n{body}",
        "c.html": f"<html><title>{title}</title><nav>Home</nav><article>{html}</article></html>",
        "d.story": f"{body}\n\n@highlight\n\nA line",
        "e.jsonl": json.dumps({"id": "e", "article": body}),
        "f.txt": "",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    (tmp_path / "g.txt").write_bytes("Café".encode("utf-16-le"))
    status, out, _ = command(tmp_path, "--system", "lead", "--format", "jsonl")
    *good, empty, encoded = map(json.loads, out.splitlines())
    assert status == 1 and "empty" in empty["error"] and "not text" in encoded["error"]
    assert len({tuple(line["text"] for line in row["highlights"]) for row in good}) == 1
    assert [row["id"] for row in good][-2:] == [str(tmp_path / "d.story"), "e"]
    first = good[2]["highlights"][0]
    assert good[2]["article"][slice(*first["spans"][0])] == first["text"]


def test_markdown_keeps_text_as_text():
    _, out, _ = command("--system", "lead", "--format", "markdown", given=HOSTILE.encode())
    (inline,) = (token for token in MarkdownIt().parse(out) if token.type == "inline")
    assert [(child.type, child.content) for child in inline.children] == [("text", HOSTILE)]


def test_the_html_page_in_a_browser(page, tmp_path, article):
    (tmp_path / "a.txt").write_text(f"{article}\n{HOSTILE}")
    command(tmp_path / "a.txt", "--system=phrase", "--output", tmp_path / "view.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "view.html").as_uri())
    assert page.locator("li").all_inner_texts() == [
        line.text for line in highlight(f"{article}\n{HOSTILE}", system="phrase")
    ]
    assert page.locator("mark").count() and page.locator("del").count()
    assert HOSTILE in page.inner_text("body") and not page.locator("script").count()
    assert len(requests) == 1
    page.set_viewport_size({"width": 320, "height": 500})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.locator("li a").nth(1).click()
    kept = page.locator(":target ~ mark").first.inner_text()
    assert words(kept)[0] in words(page.locator("li").nth(1).inner_text())


def test_a_failure_leaves_earlier_output_alone(tmp_path):
    (output := tmp_path / "out.jsonl").write_text("earlier work\n")
    assert command(tmp_path / "typo.txt", "--system", "lead", "--output", output)[0] == 1
    assert "among the input" in command(output, "--system", "lead", "--output", output)[2]
    assert output.read_text() == "earlier work\n"


def test_help_loads_no_model():
    probe = "import sys, paper_repro.tool.options; print({'spacy', 'nltk'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "set()\n"
    assert "highlights article.txt" in command("--help")[1]


@pytest.mark.spacy
def test_the_readmes_examples(monkeypatch, capsys):
    readme = (ROOT / "README.md").read_text()
    sessions = re.findall(r"```console\n\$ highlights (.*?)\n(.*?)```", readme, re.DOTALL)
    programs = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    assert sessions and programs
    for arguments, shown in sessions:
        assert command(*shlex.split(arguments), cwd=ROOT)[:2] == (0, shown)
    monkeypatch.chdir(ROOT)
    for program in programs:
        exec(program, {})
        assert capsys.readouterr().out
