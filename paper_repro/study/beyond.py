"""What each group of guards costs `coverage` in ROUGE."""

from collections.abc import Sequence

import pandas as pd

from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.ours.coverage.concepts import ConceptModel
from paper_repro.ours.coverage.ilp import Style
from paper_repro.ours.coverage.system import cover
from paper_repro.ours.guards.rule import NO_GUARDS, Guards
from paper_repro.paper.lead import lead
from paper_repro.study.evaluation.rouge import METRICS
from paper_repro.study.evaluation.significance import estimate
from paper_repro.study.trial import Outputs, score_all, texts
from paper_repro.study.workers import map_in_parallel

_GUARDS = {
    "coverage": Guards(),
    "without the meaning guard": Guards(meaning=False),
    "without the standing-alone guard": Guards(alone=False),
    "without any guard": NO_GUARDS,
}


def cost_of_guards(
    stories: Sequence[Story], model: ConceptModel, parser: Parser, seed: int
) -> pd.DataFrame:
    def write(story: Story) -> Outputs:
        chances = model.predict(story)
        covered = (cover(story, chances, parser, Style(guards=each)) for each in _GUARDS.values())
        return texts([lead(story), *covered])

    written = zip(*map_in_parallel(write, stories, "Lifting guards", 25), strict=True)
    scores = score_all(stories, dict(zip(("lead", *_GUARDS), written, strict=True)), stemmed=True)
    rows = []
    for name, own in scores.items():
        row = {"system": name, "words_a_line": own.words.sum() / own.lines.sum()}
        row |= {"words": own.words.mean(), "three_or_four": own.lines.between(3, 4).mean()}
        for metric in METRICS:
            gap = estimate((own.f - scores["lead"].f)[own.metric == metric], seed)
            row[metric] = own.f[own.metric == metric].mean()
            row |= {f"{metric}_{part}": value for part, value in gap._asdict().items()}
        rows.append(row)
    return pd.DataFrame(rows)
