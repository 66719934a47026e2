"""The widgets of `notebooks/explore.ipynb`."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import ipywidgets as widgets
from markupsafe import escape

from paper_repro.corpus.checks import check_article
from paper_repro.corpus.cleaning import clean
from paper_repro.corpus.sample import sample_records
from paper_repro.corpus.story import Record
from paper_repro.decoding.paper_ilp import Candidate
from paper_repro.decoding.paper_systems import decode_phrases, score_phrases
from paper_repro.decoding.parameters import PAPER
from paper_repro.errors import HighlightsError
from paper_repro.evaluation.rouge import rouge
from paper_repro.lines.highlight import NO_LIMITS, Highlight, Limits
from paper_repro.model_file import load_model
from paper_repro.report.names import METRICS
from paper_repro.report.trees import phrase_tree
from paper_repro.syntax.document import Document, analyse
from paper_repro.syntax.parsers import PARSERS
from paper_repro.tool.engine import readable, shared_parser
from paper_repro.tool.settings import choose
from paper_repro.view.article import article_view

_SLIDERS = {
    "max_highlights": ("Highlights (1h)", 1, 8),
    "total_tokens": ("Total tokens (1b)", 10, 150),
    "max_tokens": ("Longest line (1c)", 5, 60),
    "min_tokens": ("Shortest line (1d)", 0, 20),
    "topic_words": ("Topic words (1e)", 0, 10),
}
_LABELS = {"style": {"description_width": "9em"}}
_SLIDING = {**_LABELS, "continuous_update": False}


class Explorer(widgets.VBox):
    """The phrase ILP with its parameters on sliders. A story is parsed once."""

    def __init__(self, parser: str | None = None) -> None:
        self._records = {record.title: record for record in sample_records()}
        wide = {"layout": {"width": "95%"}, **_LABELS}
        self.story = widgets.Dropdown(
            options=list(self._records), description="Sample story", **wide
        )
        hint = "Or paste an article here, then click outside the box."
        self.article = widgets.Textarea(
            description="Your article", placeholder=hint, continuous_update=False, **wide
        )
        chosen = choose("phrase", parser, None, NO_LIMITS)[0].parser
        self.parser = widgets.Dropdown(
            options=PARSERS, value=chosen, description="Parser", **_LABELS
        )
        self.controls = {
            name: widgets.IntSlider(getattr(PAPER, name), low, high, description=label, **_SLIDING)
            for name, (label, low, high) in _SLIDERS.items()
        }
        self.controls["offset"] = widgets.FloatSlider(
            0, min=-1, max=1, step=0.05, description="Salience offset", **_SLIDING
        )
        self.controls["grammar"] = widgets.Checkbox(True, description="Grammar rules (1f)")
        self.topics = widgets.Checkbox(True, description="Topic constraint (1e)")
        self.compress = widgets.Checkbox(True, description="Compression")
        self.sentence = widgets.BoundedIntText(
            1, min=1, max=1000, description="Tree of sentence", **_LABELS
        )
        self.scores, self.view, self.tree = (
            widgets.HTML(),
            widgets.HTML(),
            widgets.Image(format="png"),
        )
        self.tree.layout = {"max_width": "100%", "align_self": "flex-start"}
        panel = [self.parser, *self.controls.values(), self.topics, self.compress]
        for control in (self.story, self.article, self.sentence, *panel):
            control.observe(self._update, "value")
        box = widgets.HBox(panel, layout={"flex_flow": "row wrap"})
        super().__init__(
            [self.story, self.article, box, self.scores, self.view, self.sentence, self.tree]
        )
        self._update()

    def _update(self, change: Any = None) -> None:
        if change and change.owner is self.story:
            self.article.value = ""
        pasted = self.article.value
        record = Record("", pasted) if pasted.strip() else self._records[self.story.value]
        try:
            document, scored, warnings = _prepared(record, self.parser.value)
        except HighlightsError as error:
            self.scores.value, self.view.value, self.tree.value = str(escape(error)), "", b""
            return
        parameters = replace(
            PAPER, **{name: control.value for name, control in self.controls.items()}
        )
        parameters = parameters if self.topics.value else replace(parameters, topic_words=0)
        outcome = decode_phrases(document, scored, parameters, Limits(compress=self.compress.value))
        self.view.value = article_view(document.story, outcome.lines, warnings + outcome.warnings)
        self.scores.value = "No reference, so no ROUGE."
        if references := document.story.references:
            found = rouge(references, [line.text for line in outcome.lines])
            self.scores.value = ", ".join(
                f"{METRICS[m]} F <b>{s.f:.3f}</b>" for m, s in found.items()
            )
        self._draw(document, scored[0], outcome.lines, parameters.offset)

    def _draw(
        self, document: Document, phrases: list[Candidate], lines: list[Highlight], offset: float
    ) -> None:
        index = min(self.sentence.value, len(document.parses)) - 1
        parse, start = document.parses[index], document.story.sentences[index].start
        kept = {at - start for line in lines for span in line.spans for at in range(*span)}
        chosen = [
            any(parse.tokens[i].is_word and parse.tokens[i].start in kept for i in phrase.tokens)
            for phrase in document.phrases[index]
        ]
        notes = [
            f"salience {each.salience + offset:+.2f}" for each in phrases if each.sentence == index
        ]
        self.tree.value = phrase_tree(parse, notes, chosen)._repr_png_()


@lru_cache(maxsize=32)
def _prepared(
    record: Record, parser: str
) -> tuple[Document, tuple[list[Candidate], list[str]], list[str]]:
    check_article(record.article)
    story, warnings = readable(clean(record), "phrase")
    path = choose("phrase", parser, None, NO_LIMITS)[0].model_file
    model = load_model(path).paper if path else None
    assert model
    document = analyse(story, shared_parser(parser))
    return document, score_phrases(document, model), warnings
