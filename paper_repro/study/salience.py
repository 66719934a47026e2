"""Stage 4: the phrase SVM and the sentence SVM, for the run's parser and for spaCy."""

from collections.abc import Collection, Sequence

import pandas as pd

from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.corpus.names import MAIN
from paper_repro.paper.document import analyse
from paper_repro.paper.salience import (
    COSTS,
    PRIMARY,
    PaperModel,
    Penalties,
    Reading,
    fit,
    gather,
    search_penalties,
)
from paper_repro.study.run import Run
from paper_repro.study.stages import stage
from paper_repro.study.workers import map_in_parallel
from paper_repro.tool.model_file import Model, save_model


def train_models(run: Run) -> PaperModel:
    _train(run)
    return run.paper_model()


def train(
    stories: Sequence[Story],
    labels: Sequence[Sequence[int]],
    parser: Parser,
    penalties: Sequence[Penalties] = (),
    without: Collection[str] = (),
    reading: Reading = PRIMARY,
    costs: Sequence[Sequence[float]] = (COSTS, COSTS),
) -> tuple[PaperModel, pd.DataFrame]:
    """With no `penalties`, the phrase SVM's and the sentence SVM's are searched for and listed."""
    counting, loss, paragraphs = reading
    paragraphs = paragraphs and any(story.has_paragraphs for story in stories)
    documents = [analyse(story, parser, counting) for story in stories]
    frequencies, *examples = gather(
        documents, labels, [*without, *["paragraph"] * (not paragraphs)]
    )
    grids = (
        []
        if penalties
        else [search_penalties(e, loss, c) for e, c in zip(examples, costs, strict=True)]
    )
    penalties = penalties or [max(grid, key=grid.__getitem__) for grid in grids]
    rows = [
        (parser.name, svm, *point, f, point == best)
        for svm, grid, best in zip(("phrase", "sentence"), grids, penalties, strict=False)
        for point, f in grid.items()
    ]
    phrase, sentence = (fit(*each, loss) for each in zip(examples, penalties, strict=True))
    titles = any(story.title for story in stories)
    model = PaperModel(
        parser.name, titles, paragraphs, frequencies, phrase, sentence, counting, loss
    )
    return model, pd.DataFrame(rows, columns=["parser", "svm", "cost", "positive", "f", "chosen"])


@stage("models")
def _train(run: Run) -> None:
    stories, labels = run.stories(MAIN, "train"), run.work("labels")["labels"]
    parsers = list(dict.fromkeys([run.parser(), run.parser(modern=True)]))
    trained = map_in_parallel(
        lambda parser: train(stories, labels, parser), parsers, run.jobs, "Training"
    )
    for model, _ in trained:
        save_model(Model(paper=model), run.folder / "work" / f"model-{model.parser}.json")
    run.save_data("penalties", pd.concat(grid for _, grid in trained))
    model = trained[0][0]
    weights = pd.DataFrame({"phrase": model.phrase.weights, "sentence": model.sentence.weights})
    run.save_data("weights", weights.rename_axis("feature").reset_index())
