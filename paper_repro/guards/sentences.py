"""Rules that object to a whole sentence: by its text, and then by its parse."""

import re
from functools import lru_cache

from paper_repro.corpus.story import Story
from paper_repro.guards.clause import Syntax
from paper_repro.guards.rule import rule
from paper_repro.lines.enclosures import Enclosure, enclosures
from paper_repro.syntax.parse import ROOT

_CAPTION = re.compile(
    r"[,(] ?(far )?(left|right|center|above|below)[,).]|\b(pictured|file photo|shown here)\b"
    r"|\b(seen here|[Cc]lick|[Tt]his (photo|image|picture|gallery|article|story))\b"
    r"|^CNN's .*\b(wrote|reported) (from|in)\b|\b(is|are) below[.:]|https?:|www\.|\|"
)
CLAIM = re.compile(r"(?im)^\W*(the |what was )?(claim(ed)?|myth|rumou?r)s?[ \t*_]*(:|\r?$)")
VERDICT = re.compile(
    r"(?im)^\W*((the |our )?(rating|verdict|ruling|facts?)[ \t*_]*(:|\r?$)"
    r"|(th(is|at)( claim)?|the claim|it)( is|['’]s) (false|untrue|not true|a hoax)\b"
    r"|(false|untrue|not true|a hoax)( ?[.,:!–—]|\r?$))"
)
_LONGEST_QUOTATION = 3


@rule("meaning", never={"Claim\n\nPetra Halvane owns an island.": "Petra Halvane owns an island."})
def claim_under_test(story: Story, index: int) -> bool:
    """What a fact check quotes, or the next sentence calls false, is not the article's word."""
    sentence, article = story.sentences[index], story.article
    opener = next(i for i, s in enumerate(story.sentences) if s.paragraph == sentence.paragraph)
    start = story.sentences[opener - 1].end if opener else 0
    label = article[start : story.sentences[opener].start + 20][-300:]
    following = article[sentence.end : sentence.end + 60].lstrip()
    return bool(CLAIM.search(label) or VERDICT.match(following))


@rule("grammar", never={"Tom Hale, left, greets voters.": "Tom Hale, left, greets voters."})
def caption(story: Story, index: int) -> bool:
    """A caption or a link points to something that the highlights lack."""
    return bool(_CAPTION.search(story.sentences[index].text))


@rule(
    "grammar",
    never={
        "Voters want a tax?": "Voters want a tax?",
        "Hale: Voters want a tax.": "Hale: Voters want a tax.",
    },
)
def no_statement(story: Story, index: int) -> bool:
    """A question, an aside, a labelled line or a broken-off one states no news."""
    text = story.sentences[index].text
    return bool(re.search(r"\?\W*$|^\(|^\S+( \S+)?: |:[\s.]*$|\.\.\.|…", text))


@rule("grammar", never={"Voters want want a tax.": "Voters want want a tax."})
def doubled_word(story: Story, index: int) -> bool:
    """A word typed twice marks garbled text, unless it is in a name such as Bora Bora."""
    return bool(re.search(r"\b([a-z]+) \1\b(?<!had)(?<!that)", story.sentences[index].text))


@rule("meaning", never={'Hale said: "Look at Ohio. Taxes kill jobs.': "Taxes kill jobs."})
def open_quotation(story: Story, index: int) -> bool:
    """Part of a quotation that runs over several sentences would read as the article's word."""
    for back in range(min(index, _LONGEST_QUOTATION) + 1):
        halves = _halves(story.sentences[index - back].text)
        quotes = [each for each in halves if each.opener in '"“']
        if quotes or (halves and not back):
            return not back or quotes[-1].start >= 0
    return False


@lru_cache(maxsize=256)
def _halves(text: str) -> list[Enclosure]:
    return [e for e in enclosures(text) if not e.paired and e.start != len(text) - 1]


@rule(
    "grammar",
    never={
        "A bad day for voters in Ohio.": "A bad day for voters in Ohio.",
        "Imagine that voters want a tax.": "Imagine that voters want a tax.",
    },
)
def fragment(s: Syntax) -> bool:
    """A highlight has a subject and a finite verb, and gives no order."""
    free = (i for i in s.words if all(s.relation[a] != "rcmod" for a in (i, *s.ancestors(i))))
    finite = any(s.is_clause(index) and s.is_complete(index) for index in free)
    return not finite or s.tag[s.words[0]] in ("VB", "VBP") or s.word[s.words[0]] == "which"


@rule("meaning", never={'"Taxes kill jobs."': '"Taxes kill jobs."'})
def no_speaker(s: Syntax) -> bool:
    """A quotation needs its speaker."""
    return s.quoted.issuperset(s.words)


@rule("grammar", never={"Because snow fell on Monday.": "Because snow fell."})
def doubtful_parse(s: Syntax) -> bool:
    """A sentence whose parse is in doubt is used whole or not at all."""
    root, *others = s.children[ROOT]
    subordinate = any(s.relation[i] == "mark" or s.tag[i] == "WRB" for i in s.children[root])
    inverted = any(i < (s.subject(root) or 0) for i in s.dependents(root, "aux"))
    return bool(others or subordinate or inverted) or not (
        s.is_clause(root) and s.is_complete(root)
    )


BY_TEXT = (claim_under_test, caption, no_statement, doubled_word, open_quotation)
BY_PARSE = (fragment, no_speaker)
AGAINST_CUTTING = (doubtful_parse,)
