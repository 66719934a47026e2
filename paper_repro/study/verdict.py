"""Stage 10: the report, and the one model file that `highlights --model` takes."""

from paper_repro.report.build import build_report
from paper_repro.salience.model import Model, save_model
from paper_repro.study.beyond import coverage_model
from paper_repro.study.run import Run
from paper_repro.study.scoring import gather_scores


def conclude(run: Run) -> None:
    run.save_facts("run", run.about)
    gather_scores(run)
    save_model(Model(run.paper_model(), coverage_model(run)), run.folder / "model.json")
    for stale in [*run.folder.glob("tables/*"), *run.folder.glob("figures/*")]:
        stale.unlink()
    build_report(run)
