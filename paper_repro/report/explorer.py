"""The widgets of `notebooks/explore.ipynb`."""

from dataclasses import replace
from typing import Any

import ipywidgets as widgets
from markupsafe import escape

from paper_repro.core.errors import HighlightsError
from paper_repro.core.highlight import NO_LIMITS, Limits, Outcome
from paper_repro.core.story import Record, Story
from paper_repro.core.templates import render
from paper_repro.core.words import content_stems, count_tokens, count_words, stem, words
from paper_repro.corpus.sample import sample_records
from paper_repro.paper.document import analyse
from paper_repro.paper.generation import score_phrases
from paper_repro.paper.parameters import PAPER, Parameters
from paper_repro.parsing.parsers import PARSERS
from paper_repro.reading.checks import check_article
from paper_repro.reading.cleaning import clean
from paper_repro.reading.pages import as_plain_text
from paper_repro.report.trees import phrase_tree
from paper_repro.study.evaluation.rouge import rouge
from paper_repro.tool.engine import load, readable, shortfall
from paper_repro.tool.settings import OFFERED, choose
from paper_repro.tool.systems import DEFAULT_SYSTEM, SYSTEMS, Resources
from paper_repro.tool.view import article_view

_SLIDERS = {
    "max_highlights": ("Highlights (1h)", 1, 8),
    "total_tokens": ("Total tokens (1b)", 10, 150),
    "max_tokens": ("Longest line (1c)", 5, 60),
    "min_tokens": ("Shortest line (1d)", 0, 20),
    "topic_words": ("Topic words (1e)", 0, 10),
}
_LABELS = {"style": {"description_width": "9em"}}
_SLIDING = {**_LABELS, "continuous_update": False}
_YOURS = "Your article"


class Explorer(widgets.VBox):
    """Systems side by side on one story, with the paper's parameters on sliders."""

    def __init__(self, parser: str | None = None) -> None:
        self._records = {record.title: record for record in sample_records()}
        wide = {"layout": {"width": "95%"}, **_LABELS}
        self.story = widgets.Dropdown(options=[*self._records, _YOURS], description="Story", **wide)
        hint = "Or paste an article here, then click outside the box."
        self.article = widgets.Textarea(
            description=_YOURS, placeholder=hint, continuous_update=False, **wide
        )
        chosen = choose("phrase", parser, None, NO_LIMITS)[0].parser
        self.parser = widgets.Dropdown(
            options=PARSERS, value=chosen, description="Parser", **_LABELS
        )
        shown = ("lead", "phrase", DEFAULT_SYSTEM)
        self.systems = {name: _check(SYSTEMS[name].label, name in shown) for name in OFFERED}
        self.count = widgets.IntSlider(0, 0, 8, description="Lines (0: free)", **_SLIDING)
        self.max_words = widgets.IntSlider(0, 0, 120, 5, description="Words (0: free)", **_SLIDING)
        self.controls = {
            name: widgets.IntSlider(getattr(PAPER, name), low, high, description=label, **_SLIDING)
            for name, (label, low, high) in _SLIDERS.items()
        }
        self.controls["offset"] = widgets.FloatSlider(
            0, min=-1, max=1, step=0.05, description="Salience offset", **_SLIDING
        )
        self.controls["grammar"] = _check("Grammar rules (1f)")
        self.topics, self.compress = _check("Topic constraint (1e)"), _check("Compression")
        self.sentence = widgets.BoundedIntText(
            1, min=1, max=1000, description="Tree of sentence", **_LABELS
        )
        self.scores, self.view, self.tree = (
            widgets.HTML(),
            widgets.HTML(),
            widgets.Image(format="png"),
        )
        self.tree.layout = {"max_width": "100%", "align_self": "flex-start"}
        groups = {
            "Systems": [*self.systems.values(), self.parser],
            "Limits for all": [self.count, self.max_words, self.compress],
            "The paper's ILPs": [*self.controls.values(), self.topics],
        }
        for control in (self.story, self.article, self.sentence, *sum(groups.values(), [])):
            control.observe(self._update, "value")
        panel = [
            widgets.HBox(
                [widgets.HTML(f"<b>{name}</b>", layout={"width": "9em"}), *each],
                layout={"flex_flow": "row wrap"},
            )
            for name, each in groups.items()
        ]
        super().__init__(
            [self.story, self.article, *panel, self.scores, self.view, self.sentence, self.tree]
        )
        self._update()

    def _update(self, change: Any = None) -> None:
        if change and change.owner is self.article and self.story.value != _YOURS:
            self.story.value = _YOURS  # That updates.
            return
        try:
            self._show()
            display = None
        except HighlightsError as error:
            self.scores.value, self.view.value = f'<b role="alert">{escape(error)}</b>', ""
            display = "none"
        self.tree.layout.display = self.sentence.layout.display = display

    def _show(self) -> None:
        record = self._records.get(self.story.value) or as_plain_text(
            Record("", self.article.value)
        )
        check_article(record.article)
        story, skipped = readable(clean(record), "phrase")
        limits = Limits(
            self.count.value or None, self.max_words.value or None, None, self.compress.value
        )
        parameters, columns = self._parameters(), []
        for name in dict.fromkeys(["phrase", *(n for n, box in self.systems.items() if box.value)]):
            resources, notices = load(choose(name, self.parser.value, None, limits)[0])
            resources = replace(resources, parameters=parameters, limits=limits)
            outcome = SYSTEMS[name].write(story, resources)
            outcome.warnings += notices + skipped
            if limits != NO_LIMITS:
                outcome.warnings += shortfall(len(outcome.lines), len(story.sentences), limits)
            if name == "phrase":
                self._draw(story, resources, outcome)
            if self.systems[name].value:
                columns.append(_column(name, story, resources, outcome))
        columns.sort(key=lambda column: OFFERED.index(column["name"]))
        self.view.value = render("report/columns.html", columns=columns)
        self.scores.value = "" if columns else "Tick a system."

    def _parameters(self) -> Parameters:
        parameters = replace(
            PAPER, **{name: control.value for name, control in self.controls.items()}
        )
        for name, most in (
            ("longest line", parameters.max_tokens),
            ("total", parameters.total_tokens),
        ):
            if most < parameters.min_tokens:
                raise HighlightsError(
                    f"The {name} ({most} tokens) is below the shortest line "
                    f"({parameters.min_tokens}), so no highlight can be written."
                )
        return parameters if self.topics.value else replace(parameters, topic_words=0)

    def _draw(self, story: Story, resources: Resources, outcome: Outcome) -> None:
        """The phrase ILP's tree of one sentence."""
        assert resources.parser and resources.paper
        document = analyse(story, resources.parser, resources.paper.counting)
        self.sentence.max = len(story.sentences)
        index = self.sentence.value - 1
        parse, start = document.parses[index], story.sentences[index].start
        kept = {at - start for line in outcome.lines for span in line.spans for at in range(*span)}
        chosen = [
            any(parse.tokens[i].is_word and parse.tokens[i].start in kept for i in phrase.tokens)
            for phrase in document.phrases[index]
        ]
        own = (
            each for each in score_phrases(document, resources.paper)[0] if each.sentence == index
        )
        notes = [f"salience {each.salience + resources.parameters.offset:+.2f}" for each in own]
        self.tree.value = phrase_tree(parse, notes, chosen)._repr_png_()


def _check(label: str, value: bool = True) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=label, indent=False, layout={"width": "13em"})


def _column(name: str, story: Story, resources: Resources, outcome: Outcome) -> dict[str, Any]:
    lines = [line.text for line in outcome.lines]
    text, topics = " ".join(lines), []
    if resources.paper and SYSTEMS[name].weights == "paper":
        spelt = {stem(word): word for word in reversed(words(story.text))}
        ranked = resources.paper.frequencies.ranked(story)[: resources.parameters.topic_words]
        topics = [(spelt[each], each in content_stems(text)) for each in ranked]
    scores = rouge(story.references, lines) if story.references else None
    return {
        "name": name,
        "label": SYSTEMS[name].label,
        "tokens": count_tokens(text),
        "words": count_words(text),
        "rouge": f", ROUGE-1 F {scores['rouge1'].f:.3f}" if scores else "",
        "topics": topics,
        "view": article_view(story, outcome.lines, outcome.warnings, name),
    }
