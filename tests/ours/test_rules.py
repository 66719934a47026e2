"""Every rule against its own examples, and the kinds of fault that both our systems once had."""

import re
from itertools import product

import pytest
from conftest import ROOT

from paper_repro import highlight
from paper_repro.core.cut import cut
from paper_repro.core.story import Record
from paper_repro.ours.guards.catalogue import RULES, page
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.frames import CORE, frames
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.rewrites import drafts
from paper_repro.ours.guards.rule import Guards
from paper_repro.ours.guards.sentences import BY_PARSE, BY_TEXT
from paper_repro.parsing.parsers import parse_all
from paper_repro.reading.cleaning import clean
from paper_repro.tool.engine import shared_parser

pytestmark = pytest.mark.spacy
LEARNED = {"editors-keep-it", "other-voice"}
FILLER = " The hearing will resume on Friday in the county court. Residents waited in the rain."


def lines_of(article, *off):
    """Every line that the rules allow of the last sentence, with no line before it."""
    story, guards = clean(Record("", article)), Guards(off=frozenset(off))
    index, sentence = len(story.sentences) - 1, story.sentences[-1]
    s = Syntax(sentence.text, *parse_all(shared_parser("spacy"), [sentence.text]))
    if guards.first(BY_TEXT, story, index) or guards.first(BY_PARSE, s):
        return set()
    lines = set()
    for frame in frames(s, index, Mentions(story), guards, compress=True):
        for keep in product((False, True), repeat=len(frame.parts)):
            kept = {CORE, *(unit for unit, k in zip(frame.parts, keep, strict=True) if k)}
            sound = all(needed in kept for unit, needed in frame.requires if unit in kept)
            if sound and not any(word.unit in kept for word in frame.unclear):
                items = [
                    i for i, unit in zip(frame.items, frame.units, strict=True) if unit in kept
                ]
                lines.add(cut(sentence, s.parse, items).text)
    return lines


def examples(kind):
    return [
        pytest.param(rule.name, article, line, id=f"{rule.name}-{number}")
        for rule in RULES
        for number, (article, line) in enumerate(getattr(rule, kind).items())
    ]


@pytest.mark.parametrize(("name", "article", "line"), examples("never"))
def test_only_its_rule_bars_a_line(name, article, line):
    # Without the learned rules, which would hide a written one that does nothing.
    barred, allowed = lines_of(article, *LEARNED - {name}), lines_of(article, *LEARNED, name)
    assert line in allowed - barred


@pytest.mark.parametrize(("name", "article", "line"), examples("gives"))
def test_only_its_rule_gives_a_line(name, article, line):
    assert line in lines_of(article)
    assert line not in lines_of(article, name)


def test_each_rule_has_a_reason_an_example_and_its_row_in_the_docs():
    assert all(rule.reason and (rule.never or rule.gives) for rule in RULES)
    assert len({rule.name for rule in RULES}) == len(RULES)
    assert (ROOT / "docs/rules.md").read_text() == page()


@pytest.mark.parametrize(
    ("article", "misleading"),
    [
        ("Nora Whitlock said schools need money. She's won a prize.", "Whitlock's"),
        ("Nora Whitlock said Ann Finch, 40, had left. She won a prize.", "."),
        ("Nora Whitlock said she found a dog in a ditch. She suffered a broken leg.", "."),
        ("Nora Whitlock said it rained. A kayak sank. She suffered a broken leg.", "."),
        ("Sharon Pike-Wills runs a shop. Pike-Wills said she was pleased.", "Wills.*Wills"),
        ("Nora Whitlock said it rained. She mourned her loss.", "Whitlock.*Whitlock"),
        ("Nora Whitlock said it rained. The heir had cash with her.", "Whitlock"),
        ("Al Bo Cy Musa said it rained. Musa won. Hind Musa said so. Musa left a bag.", "Hind"),
        ("Rebels held ten nurses, then freed them.", "nurses freed"),
        ("Nora Whitlock, who police said fled, is 40.", "Whitlock police"),
        ("Tom Hale left the town, she said.", "."),
        ("Police denied that the mayor took the money.", "^The mayor"),
        ("The mayor never took the money.", "mayor took"),
        ("Nearly 300 people left town.", "^300"),
        ("At least 30 people died.", "^30"),
        ("The drug is pure, Zenith officials said.", "pure\\."),
        ("The water holds no lead, the ministry said.", "lead\\."),
        ("Ashby owns an island. That is false. Claim: Ashby owns a castle.", "."),
    ],
)
def test_lines_that_would_mislead(article, misleading):
    assert not [
        line for line in lines_of(article, "editors-keep-it") if re.search(misleading, line)
    ]


@pytest.mark.parametrize("system", ["briefing", "coverage"])
def test_both_systems_keep_to_the_rules(system):
    def text(article, **limits):
        return " ".join(map(str, highlight(article, system=system, **limits)))

    checked = "Claim\n\nPetra Halvane owns an island.\n\nRating\n\nFalse\n\nA post said so."
    assert "Halvane owns" not in text(checked)
    assert "asbestos" not in text(f"The paint has no asbestos, the firm said.{FILLER}", max_words=6)
    assert "Bora Bora" in text(f"A storm closed the only airport on Bora Bora on Monday.{FILLER}")


def test_the_work_on_nested_reports_grows_no_faster_than_their_length():
    def made(depth):
        text = f"The mayor said that {'Tom said that ' * depth}a storm hit Ohio and closed a road."
        s = Syntax(text, *parse_all(shared_parser("spacy"), [text]))
        return len(list(drafts(s, Guards(), Mentions(clean(Record("", text))))))

    assert 1 < made(20) <= 4 * made(5)
