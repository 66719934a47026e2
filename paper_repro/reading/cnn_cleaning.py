"""The furniture of CNN's stories. These rules would harm other people's prose.

The study's sentences, and so its shipped parses and stored ratings, depend on every detail here.
"""

import re
from collections.abc import Iterator

from paper_repro.core.story import Record, Sentence, Span, Story
from paper_repro.core.words import count_words, one_line
from paper_repro.reading.layout import read_layout
from paper_repro.reading.sentences import split_sentences, trim

_PLACE = r"(?:[A-Z][\w.'’-]*,? +|(?:de|del|es|la|on|of|the) +){0,7}"
_DASH = r" *(?:--|[—–]|- )"
_CNN_DATELINE = re.compile(rf"""\(CNN[\w. ]{{0,15}}\)(?:{_DASH}|(?=[A-Z"“']))""")
_DATELINE = re.compile(
    rf"""{_PLACE}(?:\(\w[\w.&' ]{{1,30}}\)(?:{_DASH}|(?=[A-Z"“']))"""
    r"""|\((?:CNN|AP|AFP|Reuters)\)(?= +[A-Z"“]))"""
    rf"|[A-Z][A-Z.'’ ]{{3,30}}(?:, [A-Z][\w. ]{{1,25}}){{0,2}} (?:--|[—–])(?= *[A-Z\"“'0-9])"
)
_PREFACE = 1000
_OPENS_A_STORY = re.compile(rf"""(?:^|[.!?"»] )\s*{_PLACE}{_CNN_DATELINE.pattern}(?! *[a-z])""")
_LINK_END = re.compile(r"»(?: \.)?")
_LINK_START = re.compile(r"""  +(?=\S)|[.!?]["'”]* (?=(?:Watch|See|Read|Learn|Listen|View)\b)""")
_INLINE = re.compile(r"E-mail to a friend(?: \.)?|\((?:Watch|Read|See|Click) [^()]{0,150}\)")
_RUN_ON = re.compile(r"""(?<=[.!?"])(?=READ(?: MORE)?:)""")
_FURNITURE = re.compile(
    r"""(?x)
      \bcontributed\ (reporting\ )?to\ (this|the)\ (report|story|article)
    | ^CNN['’]s\ .{0,120}\bcontributed\b
    | (?i:\ball\ rights\ reserved) | This\ material\ may\ not\ be\ published | ©
    | ^(Copyright|COPYRIGHT)\b.*\b(19|20)\d\d | ^Entire\ contents\ of\ this\ article
    | ^\(?(?i:editor['’]s\ note|(additional\ )?reporting\ by
        |read\ (more|this)\ ?:|click\ (here|on)\b)
    | ^(?i:read|related|watch|opinion|photos?|video|image|gallery|caption|ireport(\.com)?)\ ?:
    | ^(?i:advertisement|share\ this(\ \w+)?|sign\ up\ for\ our\ .*|subscribe\ to\ our\ .*)\W*$
    | ^(Follow|Like)\ .{0,40}\bon\ (Twitter|Facebook|Instagram) | ^Follow\ @
    | ^By(\ [A-Z][\w.'’-]+,?|\ and){2,8}\ ?\.?$
    | ^The\ (opinions|views)\ expressed\ (in|here|are) | ^See\ (the\ )?original\ story
    | ^(Watch|See|Read|Learn|Listen|View|Check\ out|Send|Share|Enter\ to\ win|Get)\b.*\ \.$
    | ^[\w. ]{3,25}:\ .{0,90}[^:]\ \.$ | \bvisit\ \w+\.com\W*$ | ^E-?mail\ (your|us)\b
    | \((?i:(ap\ )?photo\b|credit:)[^()]*\)\W*$ | \bGetty\ Images\W*$
    """
)
_LIST_MARK = re.compile(r"(?:•|--|\d{1,2}\.) +")
_LOOSE_STOP = re.compile(r"(?<! ) +\.$")
_UNSTOPPED_WORDS = 13


def is_cnn(record: Record) -> bool:
    """By its source, or by CNN's dateline at the start of a sentence near the top."""
    dated = record.layout == "plain" and _OPENS_A_STORY.search(record.article, 0, _PREFACE)
    return record.layout == "story" or bool(dated)


def clean_cnn(record: Record) -> Story:
    layout, flat = read_layout(record.article), one_line(record.article)
    preface = _CNN_DATELINE.search(flat, 0, _PREFACE)
    begin = preface.end() if preface else 0
    spaced = 2 * record.article.count(" , ") > record.article.count(", ")
    sentences: list[Sentence] = []
    for start, end in layout.paragraphs:
        number = sentences[-1].paragraph + 1 if sentences else 0
        for a, b in _prose(flat, max(start, begin), end):
            # Only CNN's " ." marks a line with no stop. Blanked markup and spaced tokens do not.
            marks_line = record.article[b - 2 : b] == " ." and not spaced
            if not _is_furniture(flat[a:b] if marks_line else _LOOSE_STOP.sub(".", flat[a:b])):
                sentences.append(Sentence(flat[a:b], a, number))
    references = (record.highlights,) if record.highlights else ()
    return Story(
        record.id, record.article, tuple(sentences), record.title or layout.title, references
    )


def _prose(text: str, start: int, end: int) -> Iterator[Span]:
    start, end = trim(text, start, end)
    if dateline := _DATELINE.match(text, start, max(start, end)):
        start = dateline.end()
    for a, b in _between_links(text, start, end):
        for first, last in split_sentences(text[a:b]):
            if mark := _LIST_MARK.match(text, a + first, a + last):
                first = mark.end() - a
            yield a + first, a + last


def _between_links(text: str, start: int, end: int) -> Iterator[Span]:
    cuts = [m.span() for pattern in (_INLINE, _RUN_ON) for m in pattern.finditer(text, start, end)]
    for link in _LINK_END.finditer(text, start, end):
        window = max(start, link.start() - 200)
        before = text[window : link.start()]
        if "«" in text[max(start, link.start() - 2000) : link.start()]:
            continue  # a closing quotation mark
        starts = [match.end() for match in _LINK_START.finditer(before)]
        starts = starts or [first for first, _ in split_sentences(before)] or [0]
        cuts.append((window + starts[-1], link.end()))
    for a, b in sorted(cuts):
        if a > start:
            yield start, a
        start = max(start, b)
    if start < end:
        yield start, end


def _is_furniture(sentence: str) -> bool:
    if not any(map(str.isalpha, sentence)):
        return True
    if len(sentence) > 600:
        return False
    # The CNN corpus writes " ." after a line that had no stop: a heading or a link.
    heading = sentence.endswith(" .") and count_words(sentence) <= _UNSTOPPED_WORDS
    return heading or bool(_FURNITURE.search(sentence))
