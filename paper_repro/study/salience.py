"""The steps of notebook 04 in one call, for the readings, the ablations and `make train`."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from itertools import product

from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.paper.document import analyse
from paper_repro.paper.salience import (
    CLASS_WEIGHTS,
    COSTS,
    PRIMARY,
    PaperModel,
    Penalties,
    Reading,
    cross_validate,
    fit,
    gather,
)

GRID = [Penalties(*point) for point in product(COSTS, CLASS_WEIGHTS)]

# Dozens of models are trained on the same few hundred stories.
training_document = lru_cache(maxsize=400)(analyse.__wrapped__)


def train(
    stories: Sequence[Story],
    labels: Sequence[Sequence[int]],
    parser: Parser,
    reading: Reading = PRIMARY,
    grids: Sequence[Sequence[Penalties]] = (GRID, GRID),
    without: Collection[str] = (),
) -> PaperModel:
    """`grids` has the penalties to choose from, for the phrase SVM and the sentence SVM."""
    counting, loss, paragraphs = reading
    paragraphs = paragraphs and any(story.has_paragraphs for story in stories)
    documents = [training_document(story, parser, counting) for story in stories]
    frequencies, *both = gather(
        documents, labels, without if paragraphs else [*without, "paragraph"]
    )
    svms = []
    for examples, grid in zip(both, grids, strict=True):
        best = max(grid, key=partial(cross_validate, examples, loss)) if grid[1:] else grid[0]
        svms.append(fit(examples, best, loss))
    titles = any(story.title for story in stories)
    return PaperModel(
        parser.name, titles, paragraphs, frequencies, svms[0], svms[1], counting, loss
    )


def reading_of(model: PaperModel) -> Reading:
    return Reading(model.counting, model.loss, model.paragraphs)


def class_weights_again(model: PaperModel) -> list[list[Penalties]]:
    """Grids around this model's penalties. The cost barely moves F, so it is searched only once."""
    grids = []
    for cost, own in (model.phrase.penalties, model.sentence.penalties):
        nearest = sorted(CLASS_WEIGHTS, key=lambda weight: abs(math.log(weight / own)))[:3]
        grids.append([Penalties(cost, weight) for weight in sorted(nearest)])
    return grids
