"""From chosen tokens to a highlight that reads like print, cut from the article's own text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from paper_repro.core.enclosures import Enclosure, enclosures
from paper_repro.core.highlight import Highlight
from paper_repro.core.parse import ROOT, Parse, unparsed
from paper_repro.core.story import Sentence, Span
from paper_repro.core.words import one_line, word_list

_SEPARATORS = {",": ",", ";": ";", ":": ":", "--": " --", "—": " —", "–": " –", "-": " -"}
_SET_OFF = ("appos", "conj", "cc", "rcmod", "vmod", "advcl", "parataxis", "ccomp")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "nn", "poss", "det")
_AUXILIARIES = ("is", "are", "was", "were", "has", "have", "had", "will", "would")
_TAKES_AN = re.compile(
    r"(?i:[aeio](?<!\bo(?=ne\b|nce\b))(?<!\be(?=u))|u(?![bcfklrst][aeiou]|ni[^nmd]|\.)"
    r"|hour|honest|hono|heir)|8|1[18](?!\d)|[FHLMNRSX][A-Z]{1,2}\b"
)


class Insert(NamedTuple):
    """A name from outside the sentence, and the token that it stands for."""

    text: str
    span: Span
    replaces: int


Item = int | Insert


class _Run(NamedTuple):
    """Text that is copied as it stands, and the first and last token that it stands for."""

    text: str
    span: Span | None
    first: int | None
    last: int | None


@lru_cache(maxsize=256)
def whole(sentence: Sentence) -> Highlight:
    parse = unparsed(sentence.text)
    return cut(sentence, parse, range(len(parse.tokens)))


def cut(sentence: Sentence, parse: Parse, items: Sequence[Item]) -> Highlight:
    """`items` are in output order. Punctuation among them is ignored, and worked out afresh."""
    source = one_line(sentence.text)
    runs = _runs(source, sentence.start, parse, items)
    regions, kept = enclosures(source), _kept(items)
    if not runs:
        return Highlight(source, ((sentence.start, sentence.end),), sentence.text)

    def around(index: int | None) -> list[Enclosure]:
        token = None if index is None else parse.tokens[index]
        return [e for e in regions if token and e.start < token.start and token.end < e.end]

    text, inside, last = "", list[Enclosure](), None
    for run in runs:
        entering = around(run.first)
        closers = "".join(e.closer for e in reversed(inside) if e not in entering)
        openers = "".join(e.opener for e in entering if e not in inside)
        if text:
            mark = _separator(parse, last, run.first, kept)
            if mark.strip() not in text and _is_auxiliary(parse, run.first):
                mark = ""  # One comma or dash alone never stands between a subject and its verb.
            elif not mark and closers and not openers and _names_speaker(source, inside[0], run):
                mark = ","
            quoted = mark == "," and closers[:1] not in ")]}"
            text = _agree(text, run.text) + (mark + closers if quoted else closers + mark) + " "
        text += openers + run.text
        inside, last = around(run.last), run.last
    text, closers = text.removesuffix("--"), "".join(e.closer for e in reversed(inside))
    stop = _final_stop(parse, last, kept)
    if closers[:1] in (")", "]", "}") and not text.startswith(inside[-1].opener):
        text += closers + stop
    else:
        text += ("" if text.endswith(".") and stop == "." else stop) + closers
    spans = [run.span for run in runs if run.span]
    if len(runs) == 1 and all(i in kept for i, t in enumerate(parse.tokens) if t.is_word):
        spans = [(sentence.start, sentence.end)]
    return Highlight(_typeset(text), tuple(spans), sentence.text)


def _is_auxiliary(parse: Parse, index: int | None) -> bool:
    return index is not None and parse.tokens[index].text in _AUXILIARIES


def _names_speaker(source: str, quotation: Enclosure, following: _Run) -> bool:
    """ "No," Lee said: the comma stays when words on both sides of it are cut."""
    reports = not word_list("speech").isdisjoint(following.text.split())
    return reports and source[quotation.end - 2 : quotation.end - 1] == ","


def _kept(items: Sequence[Item]) -> set[int]:
    return {item.replaces if isinstance(item, Insert) else item for item in items}


def _runs(source: str, offset: int, parse: Parse, items: Sequence[Item]) -> list[_Run]:
    words = [index for index, token in enumerate(parse.tokens) if token.is_word]
    following = dict(zip(words, words[1:], strict=False))
    runs: list[_Run] = []
    previous: Item | None = None
    for item in items:
        if isinstance(item, Insert):
            runs.append(_Run(item.text, item.span, item.replaces, item.replaces))
        elif parse.tokens[item].is_word:
            joined = isinstance(previous, int) and following.get(previous) == item
            first = runs.pop().first if joined else item
            start, end = parse.tokens[first or 0].start, parse.tokens[item].end
            runs.append(_Run(source[start:end], (offset + start, offset + end), first, item))
        else:
            continue
        previous = item
    return runs


def _separator(parse: Parse, left: int | None, right: int | None, kept: set[int]) -> str:
    """The mark for a gap: one that stood in it and sets off something that is still there."""
    if left is None or right is None:
        return ""
    marks = [i for i in range(left + 1, right) if parse.tokens[i].text in _SEPARATORS]
    if not any(token.is_word for token in parse.tokens[left + 1 : right]):
        return _SEPARATORS[parse.tokens[marks[0]].text] if marks else ""
    if marks and _opens_a_source(parse, marks[-1], right):
        return ","
    extents = _extents(parse)
    for mark in marks:
        text = parse.tokens[mark].text
        alike = [each for each in marks if parse.tokens[each].text == text]
        if parse.tokens[mark].tag != "HYPH" and _is_needed(parse, mark, extents, kept, alike):
            return "," if len(alike) == 2 else _SEPARATORS[text]
    return ""


def _opens_a_source(parse: Parse, mark: int, right: int) -> bool:
    """The comma of ", police said" stays, however the words before it were parsed."""
    rest = [token.text.lower() for token in parse.tokens[right:] if token.is_word]
    touches = not any(token.is_word for token in parse.tokens[mark:right])
    reports = len(rest) < 8 and not word_list("speech").isdisjoint(rest[1:])
    return parse.tokens[mark].text == "," and touches and reports


def _extents(parse: Parse) -> dict[int, Span]:
    """The first and last word of each subtree."""
    extents: dict[int, Span] = {}
    for index in (i for i, token in enumerate(parse.tokens) if token.is_word):
        head = index
        while head != ROOT:
            extents[head] = (extents.get(head, (index,))[0], index)
            head = parse.tokens[head].head
    return extents


def _is_needed(
    parse: Parse, mark: int, extents: dict[int, Span], kept: set[int], alike: list[int]
) -> bool:
    """`alike` are the gap's marks of this kind. One that follows another closes a pair."""
    tokens, paired = parse.tokens, mark != alike[0]
    before = max((i for i in range(mark) if tokens[i].is_word), default=-1)
    after = min(i for i in range(mark, len(tokens)) if tokens[i].is_word)
    closes = paired
    for head, (first, last) in extents.items():
        token = tokens[head]
        if last != before or token.head == ROOT:
            continue
        opener = tokens[first - 1].text if first and token.head < head else ""
        opened = opener == tokens[mark].text or (len(alike) == 2 and opener == ",")
        fronted = token.head > mark and token.relation not in _SUBJECTS
        if opened or fronted:
            closes = True
            reported = token.relation == "ccomp" and not kept.isdisjoint(range(first, last + 1))
            if (head in kept or reported) and token.head in kept and token.relation != "conj":
                return True
    for head, (first, _) in extents.items():
        token = tokens[head]
        if first == after and {after, head, token.head} <= kept and token.head < mark:
            if token.relation == "cc" and len(kept & {*parse.dependents(token.head, "conj")}) < 2:
                return not closes and tokens[token.head].tag.startswith("VB")
            runs_on = paired and tokens[after].text in ("that", "to")
            return not closes or (token.relation in _SET_OFF and not runs_on)
    return False


def _final_stop(parse: Parse, last: int | None, kept: set[int]) -> str:
    following = []
    for token in () if last is None else parse.tokens[last + 1 :]:
        if token.is_word:
            break
        following.append(token.text)
    if not kept.isdisjoint(parse.children[ROOT]) and parse.tokens[-1].text == "?":
        return "?"
    return next((mark[0] for mark in following if mark[:1] in ("?", "!")), ".")


def _agree(text: str, following: str) -> str:
    """ "A" or "an", for the word that now comes next."""
    article = re.search(r"""(?:^["'“‘(]*A|(?<![\w.'’-])a)(n?)$""", text)
    if article is None:
        return text
    return text[: article.start(1)] + ("n" if _TAKES_AN.match(following) else "")


def _typeset(text: str) -> str:
    text = " ".join(text.replace("``", '"').replace("''", '"').split())
    text = re.sub(r"(?<!\w)`(?=\w[^`]*$)", "'", text)
    text = re.sub(
        r"""(?<![.]) (?=[,;:.!?]["'”’]?(?: |$)(?!\.)|[)\]]|['’]s(?![\w-]))|(?<=[(\[]) """, "", text
    )
    text = re.sub(r",(?: ?,)+", ",", text)
    first = re.match(r"""["'“‘(\[]*([^\W\d_])([^\W\d_]*)""", text)
    if first and not any(map(str.isupper, first[2])):  # "iPhone" keeps its form.
        text = text[: first.start(1)] + first[1].upper() + text[first.end(1) :]
    return text
