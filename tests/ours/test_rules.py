"""Every rule against its own examples, and the kinds of fault that both our systems once had."""

import re

import pytest
from conftest import ROOT

from paper_repro import check, highlight
from paper_repro.core.highlight import NO_LIMITS
from paper_repro.core.story import Record
from paper_repro.core.words import words
from paper_repro.ours import candidates
from paper_repro.ours.alignment import align
from paper_repro.ours.cutter import Cut
from paper_repro.ours.guards import meaning
from paper_repro.ours.guards.catalogue import RULES, page
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.rule import Guards
from paper_repro.ours.guards.sentences import BY_PARSE, BY_TEXT
from paper_repro.parsing.parsers import parse_all
from paper_repro.reading.cleaning import clean
from paper_repro.tool.engine import shared_parser

pytestmark = pytest.mark.spacy
FILLER = " The hearing will resume on Friday in the county court. Residents waited in the rain."


def lines_of(article, line, *off, parser="spacy"):
    """What the rules allow of the last sentence, with no line before it, if the cutter proposed
    `line` or the whole."""
    story, guards = clean(Record("", article)), Guards(off=frozenset(off))
    index, sentence = len(story.sentences) - 1, story.sentences[-1]
    s = Syntax(sentence.text, *parse_all(shared_parser(parser), [sentence.text]))
    if guards.first(BY_TEXT, story, index) or guards.first(BY_PARSE, s):
        return set()
    kept = [s.words[i] for i in align(words(line), [s.word[i] for i in s.words]).values()]
    cuts = [Cut(tuple(each), len(each), 0.0) for each in (kept, s.words) if each]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(candidates, "propose", lambda *_: cuts)
        made = candidates.candidates(story, index, s, Mentions(story), None, NO_LIMITS, guards)
    return {each.line.text for each in made if not each.unclear}


def examples(kind):
    return [
        pytest.param(rule.name, article, line, id=f"{rule.name}-{number}")
        for rule in RULES
        for number, (article, line) in enumerate(getattr(rule, kind).items())
    ]


@pytest.mark.parametrize(("name", "article", "line"), examples("never"))
def test_only_its_rule_bars_a_line(name, article, line):
    # Without the learned voice, which would hide a written rule that does nothing.
    learned = {"other-voice"} - {name}
    assert line in lines_of(article, line, *learned, name)
    assert line not in lines_of(article, line, *learned)


@pytest.mark.parametrize(("name", "article", "line"), examples("gives"))
def test_only_its_rule_gives_a_line(name, article, line):
    assert line in lines_of(article, "")
    assert line not in lines_of(article, "", name)


@pytest.mark.parametrize(
    ("rule", "article", "line"),
    [(rule.name, *example) for rule in meaning.RULES for example in rule.never.items()],
)
def test_the_same_rule_objects_to_a_typed_line(rule, article, line):
    found = check(article, line)
    assert rule in [each.rule for each in found.broken] and not found.passed
    assert not [each for each in check(article, article).broken if each.rule != "other-voice"]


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
        ("Taya Kyle runs the Chris Kyle Facebook page. Kyle wrote a book.", "Taya"),
        ("Queen Nora came. Although Nora said no, it rained. A car carried Nora.", "Although"),
        ("Tom Hale left the town, she said.", "."),
        ("Ashby owns an island. That is false. Claim: Ashby owns a castle.", "."),
    ],
)
def test_references_that_would_mislead(article, misleading):
    assert not [line for line in lines_of(article, "") if re.search(misleading, line)]


@pytest.mark.parametrize(
    ("article", "line"),
    [
        ("Police denied that the mayor took the money.", "The mayor took the money."),
        ("Nearly 300 people left town.", "300 people left town."),
        ("The drug is pure, Zenith officials said.", "The drug is pure."),
        ("The water holds no lead, the ministry said.", "The water holds no lead."),
        ("Roth hit a pupil, a parent falsely claimed.", "Roth hit a pupil."),
        ("Drivers will pay a toll, under a proposal by one party.", "Drivers will pay a toll."),
        ("Problematic cannabis use is linked to strokes.", "Cannabis use is linked to strokes."),
        ("Police will fine drivers who ignore signs.", "Police will fine drivers."),
    ],
)
def test_cuts_that_would_mislead(article, line):
    assert lines_of(article, line, "other-voice") == {article}


@pytest.mark.parametrize("parser", ["spacy", "stanford"])
@pytest.mark.parametrize(
    ("article", "line"),
    [
        ("Nora Whitlock, a teacher from Ohio, was happy.", "Nora Whitlock was happy."),
        ("Four people were injured on Monday, officials said.", "Four people were injured."),
        ("A storm hit Ohio and destroyed 40 homes.", "A storm destroyed 40 homes."),
    ],
)
def test_harmless_cuts_pass(article, line, parser):
    assert line in lines_of(article, line, "other-voice", parser=parser)


@pytest.mark.parametrize("system", ["briefing", "coverage"])
def test_both_systems_keep_to_the_rules(system):
    def text(article, **limits):
        return " ".join(map(str, highlight(article, system=system, **limits)))

    checked = "Claim\n\nPetra Halvane owns an island.\n\nRating\n\nFalse\n\nA post said so."
    assert "Halvane owns" not in text(checked)
    assert "asbestos" not in text(f"The paint has no asbestos, the firm said.{FILLER}", max_words=6)
    assert "Bora Bora" in text(f"A storm closed the only airport on Bora Bora on Monday.{FILLER}")
