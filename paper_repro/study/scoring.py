"""Stage 6: ROUGE on the CNN test stories."""

from paper_repro.corpus.names import MAIN
from paper_repro.study.run import Run
from paper_repro.study.stages import stage
from paper_repro.study.trial import score_all
from paper_repro.systems import systems_on


@stage("scores")
def score_main(run: Run) -> None:
    outputs = {name: run.work(f"output-{name}")["lines"] for name in systems_on(MAIN)}
    run.save_scores(MAIN, score_all(run.stories(MAIN, "test"), outputs, run.jobs))
