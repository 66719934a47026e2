"""Stage 5: highlights for the test stories, and the offsets that set their length."""

from dataclasses import asdict, replace

import pandas as pd

from paper_repro.corpus.names import DUC, MAIN
from paper_repro.corpus.sample import sample_records
from paper_repro.paper.parameters import Parameters
from paper_repro.reading.cleaning import clean
from paper_repro.study.run import Run
from paper_repro.study.stages import stage
from paper_repro.study.trial import Writer, texts, tune, write_all, writer
from paper_repro.study.workers import map_in_parallel
from paper_repro.tool.systems import SYSTEMS, Resources, systems_on

_COUNTED = ["variables", "constraints", "topics_dropped", "forced", "fallback", "stopped_early"]


@stage("highlights")
def decode(run: Run, parameters: Parameters) -> None:
    resources = Resources(run.parser(), run.paper_model(), parameters=parameters)
    tuned = {t.name: n for n in systems_on(MAIN) + systems_on(DUC) if (t := SYSTEMS[n].tuning)}
    development, stories = run.stories(MAIN, "development"), run.stories(MAIN, "test")
    found = map_in_parallel(
        lambda n: tune(n, resources, development), [*tuned.values()], run.jobs, "Calibrating"
    )
    run.save_facts(
        "decoding", {"parameters": asdict(parameters), **dict(zip(tuned, found, strict=True))}
    )
    written = {
        corpus: write_all(paper_writers(run, corpus), run.stories(corpus, "test"), run.jobs)
        for corpus in run.cnn_corpora()
    }
    for corpus, outcomes in written.items():
        run.save_outputs(corpus, {name: texts(each) for name, each in outcomes.items()})
    rows = [
        {"story": story.id, "system": name, **outcome.facts}
        for name, each in written[MAIN].items()
        for story, outcome in zip(stories, each, strict=True)
        if outcome.facts
    ]
    frame = pd.DataFrame(rows).reindex(columns=["story", "system", *_COUNTED, "seconds"])
    run.save_data("ilp", frame.drop(columns="seconds").fillna(dict.fromkeys(_COUNTED[2:], 0)))
    run.save_data("timings", frame[["story", "system", "seconds"]])
    phrase = writer("phrase", resources)
    shown = [
        {"title": r.title, "lines": texts([phrase(clean(r))])[0]} for r in sample_records()[:2]
    ]
    run.save_facts("table5", {"stories": shown})


def paper_writers(run: Run, corpus: str) -> dict[str, Writer]:
    """The paper's systems and the baselines, as this run trained and tuned them."""
    resources, tuned = (
        Resources(run.parser(), run.paper_model(), parameters=run.parameters()),
        run.facts("decoding"),
    )
    return {
        name: writer(
            name,
            replace(resources, setting=tuned[t.name]) if (t := SYSTEMS[name].tuning) else resources,
        )
        for name in systems_on(corpus)
    }
