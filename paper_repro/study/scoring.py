"""Stage 6: ROUGE on the CNN test stories."""

from paper_repro.study.run import Run
from paper_repro.study.stages import stage
from paper_repro.study.trial import score_all
from paper_repro.tool.systems import systems_on


@stage("scores")
def score_main(run: Run) -> None:
    for corpus in run.cnn_corpora():
        outputs = {name: run.output(corpus, name) for name in systems_on(corpus)}
        run.save_scores(corpus, score_all(run.stories(corpus, "test"), outputs, run.jobs))
