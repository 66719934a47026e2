"""Why the plain hinge gives most phrases one salience, and how much breaking the ties matters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.paper.phrases import OWN_TOKENS
from paper_repro.paper.salience import HINGE, SQUARED_HINGE, Examples, Penalties, fit, gather
from paper_repro.study.readings import Trained, Training
from paper_repro.study.salience import training_document
from paper_repro.study.trial import Writer, score_all, write_texts, writer
from paper_repro.study.workers import map_in_parallel


def try_the_hinge(
    stories: Sequence[Story],
    labels: Mapping[str, Sequence[Sequence[int]]],
    parser: Parser,
    usual: Penalties,
) -> pd.DataFrame:
    """One suspect changed at a time, with the share of the phrases that tie. The first labels
    are the usual ones.
    """
    documents = [training_document(story, parser, OWN_TOKENS) for story in stories]
    first, *others = ((name, gather(documents, each)[1]) for name, each in labels.items())
    examples = first[1]
    trials = [("nothing", examples, usual, HINGE)]
    trials.append(("features scaled to unit variance", _scaled(examples), usual, HINGE))
    for cost in (0.001, 100.0):
        trials.append((f"cost {cost:g}", examples, usual._replace(cost=cost), HINGE))
    for weight in (2.0, 12.0, 16.0):
        trials.append(
            (f"class weight {weight:g}", examples, usual._replace(positive=weight), HINGE)
        )
    trials += [(f"labels by {name}", each, usual, HINGE) for name, each in others]
    trials.append(("squared hinge", examples, usual, SQUARED_HINGE))
    return pd.DataFrame(map_in_parallel(_tied, trials, "Fitting", 3))


def spread_of_ties(
    models: Mapping[Training, Trained], stories: Sequence[Story], seeds: int
) -> pd.DataFrame:
    """Each model's gain over the lead in ROUGE-1 F, by our rule (seed 0) and by seeded orders."""
    writers: dict[Any, Writer] = {"lead": next(iter(models.values())).writer("lead")}
    for training, trained in models.items():
        for seed in range(seeds + 1):
            parameters = replace(trained.resources.parameters, tie_seed=seed)
            writers[training, seed] = writer(
                "phrase", replace(trained.resources, parameters=parameters)
            )
    outputs = write_texts(writers, stories)
    scores = score_all(stories, outputs)
    f = {key: each.f[each.metric == "rouge1"].mean() for key, each in scores.items()}
    rows = []
    for training, seed in list(writers)[1:]:
        pairs = zip(outputs[training, seed], outputs[training, 0], strict=True)
        changed = np.mean([own != by_rule for own, by_rule in pairs])
        gain = f[training, seed] - f["lead"]
        rows.append(training.named() | {"seed": seed, "changed": changed, "gain": gain})
    return pd.DataFrame(rows).assign(stories=len(stories))


def _scaled(examples: Examples) -> Examples:
    """The intercept is free, so the features need no centring."""
    deviations = examples.matrix.toarray().std(axis=0)
    scales = sparse.diags(1 / np.where(deviations > 0, deviations, 1))
    return examples._replace(matrix=examples.matrix @ scales)


def _tied(trial: tuple[str, Examples, Penalties, str]) -> dict[str, Any]:
    change, examples, penalties, loss = trial
    svm = fit(examples, penalties, loss)
    weights = np.array([svm.weights[name] for name in examples.names])
    saliences = (examples.matrix @ weights + svm.bias).round(4)
    ((_, commonest),) = Counter(saliences).most_common(1)
    return {
        "change": change,
        "tied": commonest / len(saliences),
        "positive": float((saliences > 0).mean()),
        "weights": int((np.abs(weights) > 0.01).sum()),
    }
