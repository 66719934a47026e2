"""One kind of offline form, filled with sentences to label or highlights to rate."""

import hashlib
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from paper_repro.core.story import Story
from paper_repro.core.templates import render
from paper_repro.study.people import labels, rating


class _Question(NamedTuple):
    """`cells` go into the saved row, between the person and the answer."""

    text: str
    cells: tuple[object, ...]
    options: Sequence[str]


class _Page(NamedTuple):
    title: str | None
    paragraphs: list[str]
    highlights: Sequence[str]
    questions: list[_Question]


def annotation_form(stories: Sequence[Story]) -> str:
    pages = []
    for story in stories:
        key, options = labels.story_key(story), ("must", "could", "not")
        questions = [
            _Question(
                s.text, (key, s.start, s.end, labels.text_hash(story, s.start, s.end)), options
            )
            for s in story.sentences
        ]
        if questions:
            pages.append(_Page(story.title, [], story.references[0], questions))
    task = (
        "Compare each sentence with the highlights. Give 1 if it says what a highlight says, "
        "2 if it says part of that, and 3 otherwise."
    )
    return _form("Label the sentences", task, labels.FORMAT, labels.COLUMNS, None, pages)


def rating_form(rater: str, shown: Sequence[tuple[Story, rating.Item]]) -> str:
    pages = []
    for story, item in shown:
        groups = groupby(story.sentences, lambda sentence: sentence.paragraph)
        paragraphs = [" ".join(sentence.text for sentence in group) for _, group in groups]
        questions = [
            _Question(text, (item.code, name), (low, *[""] * 5, high))
            for name, (text, low, high) in rating.QUESTIONS.items()
        ]
        pages.append(_Page(story.title, paragraphs, item.lines, questions))
    task = "Read each article and its highlights. Then rate the highlights, as a set, from 1 to 7."
    return _form("Rate the highlights", task, rating.FORMAT, rating.COLUMNS, rater, pages)


def _form(
    title: str, task: str, form: str, columns: Sequence[str], person: str | None, pages: list[_Page]
) -> str:
    # Answers are stored under a name that follows the content, so two forms never share them.
    name = hashlib.sha256(repr((person, pages)).encode()).hexdigest()[:16]
    data: dict[str, Any] = {"name": name, "format": form, "columns": columns, "person": person}
    data["pages"] = [p._asdict() | {"questions": [q._asdict() for q in p.questions]} for p in pages]
    return render("study/form.html", title=title, task=task, data=data)
