"""The article with its kept and dropped words, as HTML."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from paper_repro.corpus.story import Sentence, Span, Story
from paper_repro.lines.highlight import Highlight
from paper_repro.view.text import render


def article_view(story: Story, lines: Sequence[Highlight], warnings: Sequence[str] = ()) -> str:
    spans = sorted({span for line in lines for span in line.spans})
    sources = {" ".join(line.sentence.split()) for line in lines}

    def pieces(sentence: Sentence) -> Iterator[tuple[str, str]]:
        given = story.article[sentence.start : sentence.end]
        is_source = not sources.isdisjoint(" ".join(t.split()) for t in (given, sentence.text))
        return _pieces(sentence, spans, "dropped" if is_source else "unused")

    paragraphs = [
        [list(pieces(sentence)) for sentence in sentences]
        for _, sentences in groupby(story.sentences, lambda sentence: sentence.paragraph)
    ]
    shown = {"lines": lines, "warnings": warnings, "paragraphs": paragraphs}
    return render("view/view.html", title=story.title, **shown)


def _pieces(sentence: Sentence, spans: Sequence[Span], rest: str) -> Iterator[tuple[str, str]]:
    kept = [False] * len(sentence.text)
    for start, end in spans:
        for offset in range(max(start, sentence.start), min(end, sentence.end)):
            kept[offset - sentence.start] = True
    for is_kept, group in groupby(zip(sentence.text, kept, strict=True), lambda pair: pair[1]):
        text = "".join(character for character, _ in group)
        yield "kept" if is_kept else rest if any(map(str.isalnum, text)) else "unused", text
