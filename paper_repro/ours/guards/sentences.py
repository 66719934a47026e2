"""Rules that object to a whole sentence: by its text, and then by its parse."""

import re

from paper_repro.core.parse import ROOT
from paper_repro.core.story import Story
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.rule import rule
from paper_repro.reading.voice import Voice, voice_of

_CAPTION = re.compile(
    r"[,(] ?(far )?(left|right|center|above|below)[,).]|\b(pictured|file photo|shown here)\b"
    r"|\b(seen here|[Cc]lick|[Tt]his (photo|image|picture|gallery|article|story))\b"
    r"|^CNN's .*\b(wrote|reported) (from|in)\b|\b(is|are) below[.:]|https?:|www\.|\|"
)


@rule(
    "meaning",
    never={
        "Hale said: ‘Look at Ohio. Taxes cost jobs.": "Taxes cost jobs.",
        "A lawsuit makes several claims. Tom Hale took cash.": "Tom Hale took cash.",
        '"Taxes cost jobs."': '"Taxes cost jobs."',
    },
)
def other_voice(story: Story, index: int) -> bool:
    """Inside a quotation or someone's account, or where it is refuted, it is not the article's."""
    return voice_of(story, index) != Voice.OWN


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
    finite = any(s.is_clause(index) for index in free)
    return not finite or s.tag[s.words[0]] in ("VB", "VBP") or s.word[s.words[0]] == "which"


@rule("meaning", never={"Because snow fell on Monday.": "Because snow fell on Monday."})
def no_main_clause(s: Syntax) -> bool:
    """A reason or a condition means nothing without the sentence that it hangs on."""
    first = s.words[0]
    return s.relation[first] == "mark" and s.head[first] in s.children[ROOT]


BY_TEXT = (other_voice, caption, no_statement, doubled_word)
BY_PARSE = (fragment, no_main_clause)
