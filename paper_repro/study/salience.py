"""Stage 4: the phrase SVM and the sentence SVM, for the run's parser and for spaCy."""

from collections.abc import Collection, Sequence

import pandas as pd

from paper_repro.evaluation.results import MAIN
from paper_repro.salience.model import Model, save_model
from paper_repro.salience.svm import PaperModel, Penalties, fit, gather, search_penalties
from paper_repro.study.run import Run
from paper_repro.syntax.document import Document


def train_models(run: Run) -> PaperModel:
    both = run.parser().name != run.parser(modern=True).name
    searched = run.spread(_search_and_fit, [False, True][: 1 + both], "Training")
    run.save_data("penalties", pd.concat(searched))
    model = run.paper_model()
    weights = pd.DataFrame({"phrase": model.phrase.weights, "sentence": model.sentence.weights})
    run.save_data("weights", weights.rename_axis("feature").reset_index())
    return model


def train(
    documents: Sequence[Document],
    labels: Sequence[Sequence[int]],
    parser: str,
    penalties: Sequence[Penalties],
    without: Collection[str] = (),
) -> PaperModel:
    """`penalties` are the phrase SVM's and the sentence SVM's."""
    frequencies, phrases, sentences = gather(documents, labels, without)
    titles = any(document.story.title for document in documents)
    paragraphs = any(document.story.has_paragraphs for document in documents)
    hyperplanes = fit(phrases, penalties[0]), fit(sentences, penalties[1])
    return PaperModel(parser, titles, paragraphs, frequencies, *hyperplanes)


def _search_and_fit(run: Run, modern: bool) -> pd.DataFrame:
    documents, labels = run.documents(MAIN, "train", modern=modern), run.work("labels")["labels"]
    parser = run.parser(modern).name
    _, *examples = gather(documents, labels)
    grids = dict(zip(("phrase", "sentence"), map(search_penalties, examples), strict=True))
    best = {svm: max(grid, key=grid.__getitem__) for svm, grid in grids.items()}
    model = train(documents, labels, parser, list(best.values()))
    save_model(Model(paper=model), run.folder / "work" / f"model-{parser}.json")
    rows = [(parser, s, *p, f, p == best[s]) for s, grid in grids.items() for p, f in grid.items()]
    return pd.DataFrame(rows, columns=["parser", "svm", "cost", "positive", "f", "chosen"])
