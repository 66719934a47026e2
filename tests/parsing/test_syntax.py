import lzma
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paper_repro.core.cut import cut
from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import write_text
from paper_repro.core.parse import Parse, Token, unparsed
from paper_repro.core.story import Sentence
from paper_repro.corpus.sample import sample_records
from paper_repro.paper.phrases import SUBTREE, merge
from paper_repro.parsing import java
from paper_repro.parsing import stanza as stanza_adapter
from paper_repro.parsing.cache import CachedParser
from paper_repro.parsing.parsers import parse_all
from paper_repro.parsing.shipped import ShippedParser, ship
from paper_repro.parsing.stanford import StanfordParser
from paper_repro.parsing.universal import from_universal
from paper_repro.reading.cleaning import clean
from paper_repro.study.phrases import EXAMPLE, possible_outputs
from paper_repro.tool.engine import shared_parser

AWKWARD = [
    "The well-known café 😀 sold 3\xa01/2 pies (and “more”) for $5.",
    "\u200b",
    "He is six feet tall and has a plan to leave.",
    " ".join(["word"] * 90) + ".",
]


@pytest.fixture(params=["stanford", pytest.param("spacy", marks=pytest.mark.spacy)])
def parser(request):
    return shared_parser(request.param)


def test_the_papers_example_has_exactly_its_two_outputs(parser):
    (parse,) = parse_all(parser, [EXAMPLE])
    assert sorted(possible_outputs(EXAMPLE, parse)) == sorted(
        [EXAMPLE, "But whites remain less optimistic."]
    )


def test_every_token_is_in_one_phrase_and_keeps_its_offsets(parser):
    texts = AWKWARD + [s.text for record in sample_records()[:4] for s in clean(record).sentences]
    for text, parse in zip(texts, parse_all(parser, texts), strict=True):
        assert sorted(i for phrase in merge(parse) for i in phrase.tokens) == list(
            range(len(parse.tokens))
        )
        assert all(text[t.start : t.end].split() == t.text.split() for t in parse.tokens)


def own_lengths(parse):
    lengths = [phrase.length for phrase in merge(parse)]
    return lengths if sum(lengths) > 1 else []


def test_no_phrase_has_fewer_than_two_tokens(parser):
    texts = [s.text for record in sample_records()[:6] for s in clean(record).sentences]
    parses = parse_all(parser, [*texts, *AWKWARD, "Go"])
    assert min(length for parse in parses for length in own_lengths(parse)) == 2
    assert any(phrase.length == 1 for parse in parses[:-6] for phrase in merge(parse, SUBTREE))


@given(st.data(), st.lists(st.sampled_from(["of", "dogs", ",", "-"]), min_size=1, max_size=12))
def test_nor_in_any_tree(data, words):
    order = data.draw(st.permutations(range(len(words))))
    heads = {i: data.draw(st.sampled_from(order[:n] or [-1])) for n, i in enumerate(order)}
    relations = st.sampled_from(["pobj", "prep", "ccomp", "nsubj", "cc", "conj"])
    tokens = [
        Token(w, 5 * i, 5 * i + 4, "X", heads[i], data.draw(relations)) for i, w in enumerate(words)
    ]
    parse = Parse(tuple(tokens))
    assert min(own_lengths(parse), default=2) >= 2
    assert sorted(i for phrase in merge(parse) for i in phrase.tokens) == sorted(order)


def test_a_lone_preposition_takes_in_its_object(written):
    (parse,) = parse_all(written, ["Two small towns were flooded by the river."])
    assert [" ".join(parse.tokens[i].text for i in p.tokens) for p in merge(parse)][
        -1
    ] == "by the river"
    with pytest.raises(HighlightsError, match="another sentence"):
        possible_outputs("The mayor resigned on Friday after a long and bitter row.", parse)


def test_shipped_parses_are_used_and_checked(tmp_path, monkeypatch, written):
    monkeypatch.setenv("STORY_HIGHLIGHTS_CACHE", str(tmp_path))
    texts = ["It rained.", "Rain goes on."]
    ship("some", texts[:1], written, tmp_path)
    parser = ShippedParser(written, tmp_path)
    assert (
        parser.missing(texts) == texts[1:] and ShippedParser(written, None).missing(texts) == texts
    )
    assert parse_all(parser, texts) == parse_all(written, texts) and parser.check(texts, 0) == 1
    assert b"rained" not in lzma.decompress(next(tmp_path.glob("*.xz")).read_bytes())
    monkeypatch.setattr(type(written), "analyse", lambda _, own: ((s, unparsed(s)) for s in own))
    with pytest.raises(HighlightsError, match="1 of 1 parses made here differ.*REPARSE=1"):
        parser.check(texts, 0)


def test_old_relations_and_hyphenated_words(parser):
    hyphened, _, tall, _ = parse_all(parser, AWKWARD)
    assert {"measure", "infmod"} <= {token.relation for token in tall.tokens}
    assert any({1, 2, 3} <= set(phrase.tokens) for phrase in merge(hyphened))


def test_a_parse_does_not_depend_on_the_next_sentence():
    text = "The show ends at 10 p.m."
    followers = ["The hall then closes.", "and then it closes."]
    batch = [text, followers[0], text, followers[1], text]
    assert len({parse for s, parse in StanfordParser().analyse(batch) if s == text}) == 1


def test_an_overlong_sentence_is_one_phrase(stanford):
    (parse,) = parse_all(stanford, AWKWARD[-1:])
    assert parse.failed and len(merge(parse)) == 1


def test_finished_parses_outlive_an_interruption(tmp_path, monkeypatch):
    def analyse(sentences):
        yield sentences[0], unparsed(sentences[0])
        raise KeyboardInterrupt

    monkeypatch.setenv("STORY_HIGHLIGHTS_CACHE", str(tmp_path))
    parser = SimpleNamespace(name="toy", version="1", analyse=analyse, relabel=lambda parse: parse)
    with pytest.raises(KeyboardInterrupt):
        parse_all(CachedParser(parser), ["One.", "Two."])
    assert CachedParser(parser).missing(["One.", "Two."]) == ["Two."]
    assert parse_all(CachedParser(parser), ["One."]) == [unparsed("One.")]


def test_a_killed_parser_gives_a_message(monkeypatch):
    start = subprocess.Popen
    monkeypatch.setattr(StanfordParser, "_command", lambda _: [])
    monkeypatch.setattr(
        subprocess, "Popen", lambda _, **options: start(["sh", "-c", "kill -9 $$"], **options)
    )
    with pytest.raises(HighlightsError, match="stopped with status -9"):
        parse_all(StanfordParser(), ["One."])


def test_stanza_adapter_against_its_real_classes():
    stanza = pytest.importorskip("stanza", reason="stanza. Get it: pip install '.[stanza]'")
    from stanza.models.constituency.tree_reader import read_trees

    text = "Lee didn't go to the city."
    rows = [
        (1, "Lee", "NNP", 4, "nsubj", 0, 3),
        ((2, 3), "didn't", None, None, None, 4, 10),
        (2, "did", "VBD", 4, "aux", None, None),
        (3, "n't", "RB", 4, "advmod", None, None),
        (4, "go", "VB", 0, "root", 11, 13),
        (5, "to", "IN", 7, "case", 14, 16),
        (6, "the", "DT", 7, "det", 17, 20),
        (7, "city", "NN", 4, "obl", 21, 25),
        (8, ".", ".", 4, "punct", 25, 26),
    ]
    keys = ("id", "text", "xpos", "head", "deprel", "start_char", "end_char")
    words = [{k: v for k, v in zip(keys, row, strict=True) if v is not None} for row in rows]
    document = stanza.Document([words], text=text)
    (document.sentences[0].constituency,) = read_trees(
        "(ROOT (S (NP (NNP Lee)) (VP (VBD did) (RB n't) (VP (VB go) "
        "(PP (IN to) (NP (DT the) (NN city))))) (. .)))"
    )
    parser = stanza_adapter.StanzaParser()
    parser._pipeline = SimpleNamespace(bulk_process=lambda _: [document])
    (parse,) = parse_all(parser, [text])
    assert [t.relation for t in parse.tokens][2:7] == ["neg", "root", "prep", "det", "pobj"]
    assert sorted(possible_outputs(text, parse)) == [text, "Lee didn't go."]


@pytest.mark.parametrize(
    ("text", "dropped", "printed"),
    [
        (
            'The law is "weak at best," old Tom Hale said.',
            "at best old",
            'The law is "weak," Tom Hale said.',
        ),
        ("Lee -- a star of films -- is here.", "of films", "Lee -- a star -- is here."),
        ("Lee -- a star of films -- is here.", "a star of films", "Lee is here."),
    ],
)
def test_marks_between_two_cuts(written, text, dropped, printed):
    (parse,) = parse_all(written, [text])
    kept = [i for i, token in enumerate(parse.tokens) if token.text not in dropped.split()]
    assert cut(Sentence(text, 0), parse, kept).text == printed


@pytest.mark.spacy
@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("The point is, however, that prices rose.", "The point is that prices rose."),
        ("His son, Tom Hale -- a young cook -- won.", "His son, Tom Hale, won."),
    ],
)
def test_an_aside_takes_its_marks_along(text, printed):
    (parse,) = parse_all(shared_parser("spacy"), [text])
    aside = ("however", "a", "young", "cook")
    kept = [i for i, token in enumerate(parse.tokens) if token.text not in aside]
    assert cut(Sentence(text, 0), parse, kept).text == printed


@pytest.mark.parametrize(
    ("universal", "stanford"),
    [
        (
            "Mayor|nmod:desc|2 Nora|nsubj|4 Whitlock|flat|2 won|root|0",
            "Mayor|nn|3 Nora|nn|3 Whitlock|nsubj|4 won|root|0",
        ),
        (
            "Lee|nsubj|2 ran|root|0 and|cc|4 won|conj|2 gold|obj|4",
            "Lee|nsubj|2 ran|root|0 and|cc|2 won|conj|2 gold|dobj|4",
        ),
        (
            "Lee|nsubj|2 ran|root|0 in|case|4 Ohio|obl|2 and|cc|7 in|case|7 Utah|conj|4",
            "Lee|nsubj|2 ran|root|0 in|prep|2 Ohio|pobj|3 and|cc|3 in|conj|3 Utah|pobj|6",
        ),
        (
            "Lee|nsubj|4 is|cop|4 in|case|4 Ohio|root|0",
            "Lee|nsubj|2 is|root|0 in|prep|2 Ohio|pobj|3",
        ),
        ("Lee|nmod:poss|3 's|case|1 dog|root|0", "Lee|poss|3 's|possessive|1 dog|root|0"),
    ],
)
def test_universal_dependencies_become_stanfords(universal, stanford):
    rows = (token.split("|") for token in universal.split())
    tokens = (Token(w, 0, 0, "POS" if w == "'s" else "X", int(h) - 1, r) for w, r, h in rows)
    converted = from_universal(Parse(tuple(tokens))).tokens
    assert " ".join(f"{t.text}|{t.relation}|{t.head + 1}" for t in converted) == stanford


def test_stanzas_failed_download_is_tried_once(monkeypatch):
    failing = Mock(side_effect=ConnectionError)
    monkeypatch.setitem(sys.modules, "stanza", SimpleNamespace(Pipeline=failing))
    monkeypatch.setattr(stanza_adapter, "version", lambda _: "1")
    parser = stanza_adapter.StanzaParser()
    for _ in range(2):
        with pytest.raises(HighlightsError, match="could not be fetched"):
            parse_all(parser, ["One."])
    assert failing.call_count == 1


def test_a_stub_of_java_is_no_java_home(tmp_path, monkeypatch):
    for name in ("usr/bin/java", "jdk/bin/java", "jdk/release"):
        write_text(tmp_path / name, "")
    monkeypatch.setattr(java.shutil, "which", lambda _: tmp_path / "usr/bin/java")
    monkeypatch.setattr(java, "find_program", lambda _: tmp_path / "jdk/bin/java")
    assert java._java_home() == {"JAVA_HOME": str(tmp_path / "jdk")}


def test_maven_has_a_time_limit(tmp_path, monkeypatch):
    write_text(maven := tmp_path / "mvn", "#!/bin/sh\nexec sleep 60\n")
    maven.chmod(0o755)
    monkeypatch.setenv("STORY_HIGHLIGHTS_CACHE", str(tmp_path))
    monkeypatch.setattr(java, "find_program", lambda _: str(maven))
    monkeypatch.setattr(java, "_FETCH_MINUTES", 0.001)
    with pytest.raises(HighlightsError, match="Maven did not fetch .* within"):
        java.class_path()
