"""The widgets of `notebooks/explore.ipynb`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from markupsafe import escape

from paper_repro.core.errors import HighlightsError, Notice
from paper_repro.core.highlight import NO_LIMITS, Limits, Outcome
from paper_repro.core.story import Record, Story
from paper_repro.core.templates import render
from paper_repro.core.words import content_stems, count_words, counted, stem, words
from paper_repro.corpus.names import CONFIRM, DUC, MAIN, MODERN
from paper_repro.paper.document import analyse
from paper_repro.paper.generation import score_phrases
from paper_repro.paper.parameters import PAPER, Parameters
from paper_repro.parsing.parsers import PARSERS
from paper_repro.reading.checks import check_article
from paper_repro.reading.cleaning import clean
from paper_repro.reading.pages import as_plain_text
from paper_repro.report.choices import gave_way
from paper_repro.report.trees import phrase_tree
from paper_repro.study.comparison import compare, parser_at_hand, shipped_resources
from paper_repro.study.corpus import load_stories
from paper_repro.study.evaluation.rouge import rouge
from paper_repro.study.run import SPLITS
from paper_repro.tool.engine import readable, shortfall
from paper_repro.tool.settings import OFFERED
from paper_repro.tool.systems import DEFAULT_SYSTEM, SYSTEMS, Resources
from paper_repro.tool.view import article_view

_SLIDERS = {
    "max_highlights": ("Highlights (1h)", 1, 8),
    "total_tokens": ("Total tokens (1b)", 10, 150),
    "max_tokens": ("Longest line (1c)", 5, 60),
    "min_tokens": ("Shortest line (1d)", 0, 20),
    "topic_words": ("Topic words", 0, 10),
    "baseline_sentences": ("Sentences (2c)", 1, 8),
}
_LABELS = {"style": {"description_width": "9em"}}
_SLIDING = {**_LABELS, "continuous_update": False}
_WIDE = {"layout": {"width": "95%"}, **_LABELS}
_YOURS, _AT_HAND = "Your article", "whichever is at hand"


class Explorer(widgets.VBox):
    """Systems side by side on one story. `data` is a folder of the real stories, or "sample"."""

    def __init__(self, data: str | Path = "sample", parser: str | None = None) -> None:
        self._data, self._loading = data, False
        sets = [(MAIN, split) for split in SPLITS]
        if data != "sample":
            sets += [*((MODERN, split) for split in SPLITS), (CONFIRM, "test"), (DUC, "test")]
        named = [(f"{'sample' if data == 'sample' else each[0]}, {each[1]}", each) for each in sets]
        first = (MAIN, "test" if data == "sample" else "development")
        self.corpus = widgets.Dropdown(options=named, value=first, description="Stories", **_LABELS)
        self.story = widgets.Dropdown(description="Story", **_WIDE)
        hint = "Or paste an article here, then click outside the box."
        self.article = widgets.Textarea(
            description=_YOURS, placeholder=hint, continuous_update=False, **_WIDE
        )
        labelled = [(SYSTEMS[name].label, name) for name in OFFERED]
        self.pair = [
            widgets.Dropdown(options=labelled, value=name, description=label)
            for label, name in (("Compare", "phrase"), ("with", "lead"))
        ]
        self.sort = widgets.Button(description="Sort by gap in ROUGE-1 F", layout={"width": "15em"})
        self.parser = widgets.Dropdown(
            options=[_AT_HAND, *PARSERS], value=parser or _AT_HAND, description="Parser", **_LABELS
        )
        shown = ("lead", "phrase", DEFAULT_SYSTEM)
        self.systems = {name: _check(SYSTEMS[name].label, name in shown) for name in OFFERED}
        self.count = widgets.IntSlider(3, 1, 8, description="Lines", **_SLIDING)
        self.max_words = widgets.IntSlider(0, 0, 120, 5, description="Words (0: free)", **_SLIDING)
        self.compress = _check("Compression")
        self.controls = {
            name: widgets.IntSlider(getattr(PAPER, name), low, high, description=label, **_SLIDING)
            for name, (label, low, high) in _SLIDERS.items()
        }
        self.controls["offset"] = widgets.FloatSlider(
            0, min=-1, max=1, step=0.05, description="Salience offset", **_SLIDING
        )
        self.controls["grammar"] = _check("Grammar rules (1f)")
        self.sentence = widgets.BoundedIntText(
            1, min=1, max=1000, description="Tree of sentence", **_LABELS
        )
        self.status, self.view = widgets.HTML(layout={"min_height": "2em"}), widgets.HTML()
        self.tree = widgets.Image(
            format="png", layout={"max_width": "100%", "align_self": "flex-start"}
        )
        topics, sentences = self.controls["topic_words"], self.controls["baseline_sentences"]
        groups = {
            "Systems": [*self.systems.values(), self.parser],
            "ILP phrase": [
                each for each in self.controls.values() if each not in (topics, sentences)
            ],
            "Both ILPs": [topics],
            "Lead, ILP sentence": [sentences],
            "Briefing, Coverage": [self.count],
            "All systems": [self.max_words, self.compress],
        }
        for control in (self.story, self.article, self.sentence, *sum(groups.values(), [])):
            control.observe(self._changed, "value")
        self.corpus.observe(lambda _: self._work(self._load), "value")
        self.sort.on_click(lambda _: self._work(self._sort))
        for control in self.pair:
            control.observe(lambda _: self._work(self._unsort), "value")
        rows = [_row(name, each) for name, each in groups.items()]
        choosing = [_row("", [self.corpus, *self.pair, self.sort]), self.story, self.article]
        super().__init__([*choosing, *rows, self.status, self.view, self.sentence, self.tree])
        self._work(self._load)

    def _changed(self, change: Any) -> None:
        if change.owner is self.article and self.story.value != _YOURS:
            self.story.value = _YOURS  # That comes back here.
        elif not self._loading:
            self._work()

    def _work(self, first: Callable[[], None] | None = None) -> None:
        self.status.value = '<i role="status">Working…</i>'
        try:
            self._loading = self.sort.disabled = True
            if first:
                first()
            self._show()
            self.status.value, display = "", None
        except HighlightsError as error:
            self.status.value, self.view.value = f'<b role="alert">{escape(error)}</b>', ""
            display = "none"
        finally:
            self._loading = self.sort.disabled = False
        self.tree.layout.display = self.sentence.layout.display = display

    def _load(self) -> None:
        self._stories: dict[str, Story] = {}
        self._list({})
        corpus, split = self.corpus.value
        self._stories = {story.id: story for story in load_stories(corpus, split, self._data)}
        self._unsort()

    def _unsort(self) -> None:
        self._list(dict.fromkeys(self._stories, ""))

    def _sort(self) -> None:
        """By ROUGE-1 F, under the limits that are set, with the widest gap first."""
        first, second = (each.value for each in self.pair)
        self.systems[first].value = self.systems[second].value = True
        systems = {name: partial(self._lines, name) for name in (first, second)}
        found = compare(list(self._stories.values()), systems).scores.query("metric == 'rouge1'")
        f = found.pivot(index="story", columns="system", values="f")
        gaps = (f[first] - f[second]).sort_values(key=abs, ascending=False)
        self._list({str(name): f"{gap:+.3f} " for name, gap in gaps.items()})

    def _list(self, prefixes: dict[str, str]) -> None:
        options = []
        for name, prefix in prefixes.items():
            story = self._stories[name]
            options.append((f"{prefix}{name[:8]}: {(story.title or story.text)[:110]}", name))
        self.story.options = [*options, (_YOURS, _YOURS)]
        self.story.index = 0

    def _lines(self, name: str, story: Story) -> list[Any]:
        return SYSTEMS[name].write(story, self._resources(name, story)).lines

    def _resources(self, name: str, story: Story) -> Resources:
        parser = (
            parser_at_hand([story]).name if self.parser.value == _AT_HAND else self.parser.value
        )
        parameters = Parameters(**{key: control.value for key, control in self.controls.items()})
        ours = SYSTEMS[name].weights not in (None, "paper")
        count = self.count.value if ours and self.count.value != 3 else None
        limits = Limits(count, self.max_words.value or None, None, self.compress.value)
        return replace(shipped_resources(name, parser), parameters=parameters, limits=limits)

    def _show(self) -> None:
        story, skipped = self._stories.get(self.story.value), list[Notice]()
        if story is None:
            record = as_plain_text(Record("", self.article.value))
            check_article(record.article)
            story, skipped = readable(clean(record), "phrase")
        if not story.sentences:
            raise HighlightsError("This story has no sentence.")
        columns = []
        for name in OFFERED:
            if name != "phrase" and not self.systems[name].value:
                continue
            resources = self._resources(name, story)
            outcome = SYSTEMS[name].write(story, resources)
            outcome.warnings += skipped
            if resources.limits != NO_LIMITS:
                outcome.warnings += shortfall(
                    len(outcome.lines), len(story.sentences), resources.limits
                )
            if name == "phrase":
                self._draw(story, resources, outcome)
            if self.systems[name].value:
                columns.append(_column(name, story, resources, outcome))
        if not columns:
            raise HighlightsError("Tick a system.")
        editors = "SAMPLE highlights" if self._data == "sample" else "The editors' highlights"
        reference = story.references[0] if story.references else ()
        self.view.value = render(
            "report/columns.html", columns=columns, reference=reference, editors=editors
        )

    def _draw(self, story: Story, resources: Resources, outcome: Outcome) -> None:
        """The phrase ILP's tree of one sentence."""
        assert resources.parser and resources.paper
        document = analyse(story, resources.parser, resources.paper.counting)
        self.sentence.max = len(story.sentences)
        index, phrases = self.sentence.value - 1, score_phrases(document, resources.paper)[0]
        own = [number for number, each in enumerate(phrases) if each.sentence == index]
        notes = [
            f"({phrases[number].salience + resources.parameters.offset:+.2f})" for number in own
        ]
        chosen = [number in outcome.chosen for number in own]
        self.tree.value = phrase_tree(
            document.parses[index], document.counting, notes, chosen
        )._repr_png_()


def _check(label: str, value: bool = True) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=label, indent=False, layout={"width": "13em"})


def _row(name: str, controls: list[Any]) -> widgets.HBox:
    label = [widgets.HTML(f"<b>{name}</b>", layout={"width": "11em"})] if name else []
    return widgets.HBox([*label, *controls], layout={"flex_flow": "row wrap"})


def _column(name: str, story: Story, resources: Resources, outcome: Outcome) -> dict[str, Any]:
    lines, notes = [line.text for line in outcome.lines], list[str](outcome.warnings)
    text, topics = " ".join(lines), []
    figures = [counted(count_words(text), "word")]
    if resources.parser and resources.paper and SYSTEMS[name].weights == "paper":
        scored = score_phrases(
            analyse(story, resources.parser, resources.paper.counting), resources.paper
        )
        spelt = {stem(word): word for word in reversed(words(story.text))}
        ranked = scored[1] if name == "phrase" else resources.paper.frequencies.ranked(story)
        wanted = ranked[: resources.parameters.topic_words]
        topics = [(spelt[each], each in content_stems(text)) for each in wanted]
        if name == "phrase" and outcome.chosen:
            tokens = sum(scored[0][index].length for index in outcome.chosen)
            figures.append(f"{counted(tokens, 'token')} as the ILP counts them")
        elif name == "phrase" and resources.limits == NO_LIMITS:
            notes = gave_way(scored, outcome, resources.parameters)
        if resources.limits.max_words and name == "phrase":
            notes = [*notes, "A limit on words lifts the limit on the shortest line."]
        figures.append(f"parsed by {resources.parser.name}")
    if story.references:
        scores = rouge(story.references, lines)
        figures.insert(0, f"ROUGE-1 F {scores['rouge1'].f:.3f}, ROUGE-L F {scores['rougeL'].f:.3f}")
    return {
        "label": SYSTEMS[name].label,
        "open": name == "phrase",
        "lines": lines,
        "figures": figures,
        "topics": topics,
        "notes": notes,
        "view": article_view(story, outcome.lines, (), name),
    }
