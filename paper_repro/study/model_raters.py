"""Table 4's questions, as language models answered them. These are not ratings by people."""

from paper_repro.core.files import WEIGHTS
from paper_repro.corpus.names import CONFIRM
from paper_repro.study.evaluation.results import read_frame
from paper_repro.study.people.rating import Item, blind
from paper_repro.study.run import Run
from paper_repro.study.stages import stage


@stage("model-raters")
def collect_model_ratings(run: Run) -> None:
    """They count only if this run wrote the very highlights that were rated, all of them."""
    if not run.has_stories(CONFIRM):
        return
    ratings, stories = (
        read_frame(WEIGHTS.parents[1] / "results/data" / "model-table4.csv"),
        run.stories(CONFIRM, "test"),
    )
    written = {
        Item(story.id, system, tuple(map(blind, lines))).code
        for system in set(ratings.system)
        for story, lines in zip(stories, run.output(CONFIRM, system), strict=True)
    }
    if written and set(ratings["item"]) <= written:
        run.save_data("model-table4", ratings)
        run.save_data(
            "model-table4-check",
            read_frame(WEIGHTS.parents[1] / "results/data" / "model-table4-check.csv"),
        )
