"""Stage 10: the report, and the one model file that `highlights --model` takes."""

from paper_repro.report.build import build_report
from paper_repro.study.evaluation.results import Results
from paper_repro.study.run import Run
from paper_repro.study.stages import provenance, stage
from paper_repro.tool.model_file import Model, save_model


@stage("report")
def conclude(run: Run) -> None:
    run.save_facts("run", run.about)
    run.save_facts("provenance", provenance(run))
    run.gather_scores()
    save_model(Model(run.paper_model(), run.coverage_model()), run.folder / "model.json")
    write_report(run)


def write_report(results: Results) -> None:
    """The study's one call into the report."""
    build_report(results)
