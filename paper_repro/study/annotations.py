"""Stage 3: sentence labels, automatic or by people, and the phrase labels that follow."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_text
from paper_repro.core.story import Sentence, Story
from paper_repro.corpus.names import MAIN
from paper_repro.paper.document import analyse
from paper_repro.paper.labels import label_phrases, label_sentences, overlaps
from paper_repro.study.people.labels import apply_labels, read_labels
from paper_repro.study.run import Run
from paper_repro.study.stages import stage

_BUDGET = 4


def annotate(run: Run, must_overlap: float, could_overlap: float) -> dict[str, Any]:
    _label(run, must_overlap, could_overlap)
    return run.facts("labels")


@stage("labels")
def _label(run: Run, must_overlap: float, could_overlap: float) -> None:
    settings, stories = run.settings("03_annotations"), run.stories(MAIN, "train")
    documents = [analyse(story, run.parser()) for story in stories]
    labels = [label_sentences(story, must_overlap, could_overlap) for story in stories]
    facts: dict[str, Any] = {"must_overlap": must_overlap, "could_overlap": could_overlap}
    if settings["labels"]:
        given = read_labels(Path(settings["labels"]["path"]), stories)
        labels, found = apply_labels(given, stories, labels, run.about["seed"])
        facts |= found
    run.save_work("labels", {"labels": labels})
    counts = Counter(label for each in labels for label in each)
    marks = [mark for pair in zip(documents, labels, strict=True) for mark in label_phrases(*pair)]
    facts |= {
        "sentences": [counts[n] for n in (1, 2, 3)],
        "phrases": len(marks),
        "positive": sum(marks),
    }
    if settings["alignments"]:
        facts["recall"] = _recall(Path(settings["alignments"]["path"]))
    run.save_facts("labels", facts)


def _recall(path: Path) -> dict[str, float]:
    """The share of sentences that people linked to a highlight, among `_BUDGET` a story."""
    linked = aligned = leading = stories = 0
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            sentences = tuple(Sentence(text, 0) for text in row["sentences"])
            story = Story(row["id"], "", sentences, None, (tuple(row["highlights"]),))
            wanted = {index for link in row["links"] for index in link["sentences"]}
        except (ValueError, KeyError, TypeError) as error:
            raise HighlightsError(f"{path}, line {number}: not an alignment ({error!r}).") from None
        stories, linked = stories + 1, linked + len(wanted)
        aligned += len(wanted & _best(overlaps(story), len(sentences)))
        leading += sum(index < _BUDGET for index in wanted)
    shares = {"aligner": aligned / max(1, linked), "lead": leading / max(1, linked)}
    return {"stories": stories, "budget": _BUDGET, **shares}


def _best(shares: Sequence[Sequence[float]], sentences: int) -> set[int]:
    def overlap(index: int) -> float:
        return max((each[index] for each in shares), default=0.0)

    return set(sorted(range(sentences), key=overlap, reverse=True)[:_BUDGET])
