"""The highlights, each linked to its words in the article, as HTML."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import groupby

from paper_repro.core.highlight import Highlight
from paper_repro.core.story import Sentence, Story
from paper_repro.core.templates import render


def article_view(
    story: Story,
    lines: Sequence[Highlight],
    warnings: Sequence[str] = (),
    name: str = "",
    *,
    explain: bool = False,
) -> str:
    """With a `name`, it is one of several views of a story, and sentences are numbered."""
    sources = [_source(story, line) for line in lines]
    sentences = []
    for index, sentence in enumerate(story.sentences):
        own = [number for number, source in enumerate(sources) if source == index]
        pieces = list(_pieces(sentence, lines, own))
        sentences.append(
            {"number": index + 1, "lines": own, "pieces": pieces, "of": sentence.paragraph}
        )
    # Several views can share a page, so each needs anchors of its own.
    key = hashlib.sha256(ascii((name, story.id, story.article, lines)).encode()).hexdigest()[:8]
    return render(
        "tool/view.html",
        title=None if name else story.title,
        numbered=bool(name),
        key=f"v{key}",
        lines=[(line, source + 1) for line, source in zip(lines, sources, strict=True)],
        explain=explain,
        left_out=story.left_out,
        warnings=warnings,
        paragraphs=[list(each) for _, each in groupby(sentences, lambda sentence: sentence["of"])],
    )


def cut_from(story: Story, line: Highlight) -> tuple[str, ...]:
    """The stretches of its sentence that the line lacks."""
    pieces = _pieces(story.sentences[_source(story, line)], [line], [0])
    return tuple(
        " ".join(text.strip(" ,.;:").split()) for kind, text in pieces if kind == "dropped"
    )


def _source(story: Story, line: Highlight) -> int:
    """The sentence that holds most of the line. A name may come from another."""

    def claim(index: int) -> tuple[bool, int]:
        sentence = story.sentences[index]
        held = sum(b - a for a, b in line.spans if sentence.start <= a < sentence.end)
        return line.sentence in (sentence.text, story.article[sentence.start : sentence.end]), held

    return max(range(len(story.sentences)), key=claim)


def _pieces(
    sentence: Sentence, lines: Sequence[Highlight], own: Sequence[int]
) -> Iterator[tuple[int | str, str]]:
    """Each stretch with the number of the line that keeps it, or "dropped", or "unused"."""
    keepers: list[int | None] = [None] * len(sentence.text)
    for number in sorted(range(len(lines)), key=lambda number: (number in own, -number)):
        for start, end in lines[number].spans:
            for offset in range(max(start, sentence.start), min(end, sentence.end)):
                keepers[offset - sentence.start] = number
    for keeper, group in groupby(zip(sentence.text, keepers, strict=True), lambda pair: pair[1]):
        text = "".join(character for character, _ in group)
        rest = "dropped" if own and any(map(str.isalnum, text)) else "unused"
        yield rest if keeper is None else keeper, text
