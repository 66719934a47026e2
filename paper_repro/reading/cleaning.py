"""From a record to a story: drops what is not the article's prose, and keeps every offset."""

import re
from collections.abc import Iterator
from dataclasses import replace

from paper_repro.core.story import LeftOut, Record, Sentence, Span, Story
from paper_repro.core.words import one_line
from paper_repro.reading.cnn_cleaning import clean_cnn, is_cnn
from paper_repro.reading.datelines import find_dateline
from paper_repro.reading.layout import read_layout
from paper_repro.reading.markup import blank_markdown, blank_marks
from paper_repro.reading.notices import is_notice
from paper_repro.reading.sentences import split_typed, trim

# A whole sentence goes only if it has the form of furniture, and not for a word in it.
_FURNITURE = {
    reason: re.compile(pattern, re.VERBOSE)
    for reason, pattern in {
        "byline": r"""^By(\ [A-Z][\w.'’-]+,?|\ and){2,8}\ ?\.?$
            | \bcontributed\ (reporting\ )?to\ (this|the)\ (report|story|article)\W*$
            | ^\((?i:(additional\ )?reporting\ by)
            | ^(?i:(additional\ )?reporting\ by)(\ ([A-Z]\S*|and|in|by|additional|\w+ing))+$""",
        "copyright": r"""^\W*(©|(?i:copyright)\ (©|\([cC]\)|(19|20)\d\d\b)) | ©\ ?(19|20)\d\d
            | (^|[.,]\ )(?i:all\ rights\ reserved)\W*$
            | ^This\ material\ may\ not\ be\ published""",
        "picture credit": r"""\((AP\ Photo|(?i:photo\ ?(:|/|by|courtesy|credit|via)|credit:))
            [^()]*\)\W*$
            | (/\ ?|\bvia\ |\(|^)Getty\ Images\W*$ | ^(?i:photos?|image|caption|credit)\ ?:""",
        "editor's note": r"""^\(?(?i:editor['’]s\ note)
            | ^The\ (opinions|views)\ expressed\ (in\ this|here|are)""",
        "broken off": r"""\[\ ?(…|\.\.\.)\ ?\]\W*$
            | (…|\.\.\.)\W*(?i:read\ more|continue\ reading)""",
        "link": r"""^\(?(?i:click\ here)\b | ^See\ (the\ )?original\ story
            | ^(?i:read(\ more|\ this)?|related|watch|opinion|video|gallery)\ ?:
            | ^(?i:advertisement|share\ this(\ \w+)?|(sign\ up\ for|subscribe\ to)\ our\ .*)\W*$
            | ^(Follow|Like)\ [^,]{0,40}\bon\ (Twitter|Facebook|Instagram) | ^Follow\ @
            | ^E-?mail\ (your|us)\b""",
    }.items()
}
_LONGEST_FURNITURE = 600
_LIST_MARK = re.compile(r"(?:•|--|\d{1,2}\.) +")


def clean(record: Record) -> Story:
    if is_cnn(record):
        story = clean_cnn(record)
        return replace(story, left_out=tuple(_left_out(story, {}, "CNN's furniture")))
    marked = record.layout == "markdown"
    title, text = blank_markdown(record.article) if marked else (None, record.article)
    layout = read_layout(text := blank_marks(text), titled=bool(record.title or title))
    flat, sentences = one_line(text), list[Sentence]()
    reasons = dict(layout.set_aside)
    for paragraph in layout.paragraphs:
        number = sentences[-1].paragraph + 1 if sentences else 0
        for (start, end), reason in _pieces(flat, *trim(flat, *paragraph), len(sentences)):
            if reason:
                reasons[start, end] = reason
            else:
                sentences.append(Sentence(flat[start:end], start, number))
    references = (record.highlights,) if record.highlights else ()
    story = Story(
        record.id,
        record.article,
        tuple(sentences),
        record.title or title or layout.title,
        references,
    )
    left_out = (*record.left_out, *_left_out(story, reasons, "markup"))
    return replace(story, left_out=left_out)


def _pieces(text: str, start: int, end: int, above: int) -> Iterator[tuple[Span, str | None]]:
    """Each sentence of a paragraph, with the reason to leave it out, if there is one."""
    if dateline := find_dateline(text, start, max(start, end), above):
        yield dateline, "dateline"
        start = dateline[1]
    for a, b in split_typed(text[start:end]):
        mark = _LIST_MARK.match(text, start + a, start + b)
        span = mark.end() if mark else start + a, start + b
        sentence = " ".join(text[slice(*span)].split())
        yield span, _furniture(sentence)


def _furniture(sentence: str) -> str | None:
    if not any(map(str.isalpha, sentence)):
        return "no words"
    if len(sentence) > _LONGEST_FURNITURE:
        return None
    if is_notice(sentence):
        return "publisher's notice"
    return next((reason for reason, form in _FURNITURE.items() if form.search(sentence)), None)


def _left_out(story: Story, reasons: dict[Span, str], other: str) -> Iterator[LeftOut]:
    """All words that are in no sentence, so that nothing can go unlisted."""
    known = reasons | {(sentence.start, sentence.end): "" for sentence in story.sentences}
    text, position = story.article, 0
    for (start, end), reason in [*sorted(known.items()), ((len(text), len(text)), "")]:
        for piece, why in ((text[position:start], other), (text[start:end], reason)):
            if why and any(map(str.isalnum, piece)):
                yield LeftOut(" ".join(one_line(piece).lstrip(" #").split()), why)
        position = end
