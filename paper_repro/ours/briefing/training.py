"""Fits `briefing`'s choice of sentences, and the guards' chances of each cut."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.core.words import content_stems
from paper_repro.ours.briefing.features import READ_SENTENCES, Sentences
from paper_repro.ours.briefing.labels import Judged, Labelled
from paper_repro.ours.briefing.model import BriefingModel, Editors
from paper_repro.ours.guards.clause import Syntax
from paper_repro.ours.guards.habits import JUDGED, features
from paper_repro.ours.guards.names import Mentions
from paper_repro.ours.guards.parts import Part, parts
from paper_repro.ours.guards.rewrites import Draft, drafts
from paper_repro.ours.guards.rule import ALL_GUARDS
from paper_repro.ours.network import Features, Network, fit_network
from paper_repro.parsing.parsers import parse_all

Examples = list[tuple[Features, bool]]
_RAREST = 12
_LEAST_SHARED = 0.35


def train_editors(stories: Sequence[Story]) -> Editors:
    held = (" ".join(s.text for s in story.sentences[:READ_SENTENCES]) for story in stories)
    counts = Counter(stem for text in held for stem in set(content_stems(text)))
    rarity = {
        stem: round(math.log(len(stories) / n), 1)
        for stem, n in sorted(counts.items())
        if n >= _RAREST
    }
    rows, drawn, first = list[Features](), list[bool](), list[bool]()
    for story in stories:
        sentences = Sentences(story, rarity)
        sources = [_source(sentences, line) for line in story.references[0]]
        for index in range(len(sentences.rows)):
            rows.append(sentences.with_words(index))
            drawn.append(index in sources)
            first.append(index == sources[0])
    networks = (fit_network(rows, y, penalty=0.05, passes=4, rarest=100) for y in (drawn, first))
    return Editors(rarity, *networks)


def train_choice(
    editors: Editors, labelled: Sequence[Labelled], judged: Sequence[Judged]
) -> BriefingModel:
    """Each network answers two questions: what was chosen, and what was judged good?"""
    lead, follow = Examples(), Examples()

    def note(story: Story, read: int, main: list[int], good: set[int], asked: Features) -> None:
        sentences = editors.read(story)
        for index in range(min(read, len(sentences.rows))):
            row = {**sentences.with_words(index), **asked}
            lead.append((row, index in main))
            if main and index != main[0] < len(sentences.rows):
                follow.append((row | sentences.after(index, main[0]), index in good))

    for story, read, lines in labelled:
        note(story, read, [lines[0].sentence], {line.sentence for line in lines}, {})
    for story, grades, unclear, _ in judged:
        main = [index for index, grade in grades.items() if grade == 3]
        good = {index for index, grade in grades.items() if grade >= 2} - unclear
        note(story, len(grades), [i for i in main if i in good] or main, good, JUDGED)
    return BriefingModel(editors, *(_fit(each, penalty=0.15, rarest=20) for each in (lead, follow)))


def _fit(examples: Examples, penalty: float, rarest: int) -> Network:
    rows, labels = zip(*examples, strict=True)
    return fit_network(rows, labels, penalty=penalty, passes=8, rarest=rarest)


def _source(sentences: Sentences, highlight: str) -> int | None:
    """The sentence that holds most of an editor's highlight, if any holds enough."""
    wanted = set(content_stems(highlight))
    shares = [len(wanted & each.keys()) / (len(wanted) or 1) for each in sentences.content]
    return shares.index(max(shares)) if max(shares, default=0) >= _LEAST_SHARED else None


def habit_examples(labelled: Labelled, parser: Parser) -> Examples:
    """Each part that could have gone and each rewrite, with what the labeller did."""
    story, mentions, examples = labelled.story, Mentions(labelled.story), []
    texts = [story.sentences[line.sentence].text for line in labelled.lines]
    for line, text, parse in zip(labelled.lines, texts, parse_all(parser, texts), strict=True):
        if (s := Syntax(text, parse)).parse.failed or not s.words:
            continue
        tokens = s.parse.tokens
        worded = {i for i in s.words if tokens[i].text[0].isalnum()}
        kept = {i for i in worded if any(tokens[i].start <= k < tokens[i].end for k in line.kept)}
        # "n't" begins inside a word.
        kept |= {i for i in worded if i - 1 in kept and tokens[i - 1].end == tokens[i].start}
        whole, *others = drafts(s, ALL_GUARDS, mentions)
        fitting = [d for d in others if d.heads & worded <= kept and len(kept - {*d.words}) < 2]
        used = min(fitting, key=lambda draft: len(draft.words), default=whole)
        options: list[tuple[Part | Draft, bool]] = [(draft, draft is used) for draft in others]
        for part in parts(s, mentions):
            own = worded.intersection(part.words)
            if own and part.above in kept and own.issubset(used.words):
                options.append((part, len(own & kept) <= len(own) // 5))
        examples += [(features(s, mentions, each), y) for each, y in options]
    return list(examples)


def harm_examples(judged: Judged, parser: Parser) -> Examples:
    """Each part whose cut was judged, and whether that was harmless."""
    mentions, examples = Mentions(judged.story), Examples()
    texts = [judged.story.sentences[index].text for index in judged.cuts]
    for cuts, text, parse in zip(
        judged.cuts.values(), texts, parse_all(parser, texts), strict=True
    ):
        s = Syntax(text, parse)
        for part in parts(s, mentions):
            start = parse.tokens[part.words[0]].start
            found = [
                start + word.start() for word in re.finditer(r"[^\W_]+", s.written(part.words))
            ]
            if found and (harmless := cuts.get((found[0], found[-1]))) is not None:
                examples.append((features(s, mentions, part) | JUDGED, harmless))
    return examples


def train_habits(examples: Examples) -> Network:
    return _fit(examples, penalty=0.15, rarest=8)
