"""Our own systems beside the others, by ROUGE and by model raters' marks on single lines."""

import pandas as pd

from paper_repro.corpus.names import DUC, MAIN, MODERN
from paper_repro.report.names import METRICS, interval, named, scored
from paper_repro.report.preferences import share
from paper_repro.report.study_tables import gap
from paper_repro.report.table import Table
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate

_RATED = {"grammatical": "Grammatical", "faithful": "Faithful", "stands_alone": "Stands alone"}


def modern_rows(results: Results) -> list[tuple[str, str]]:
    """Each system with the score file that it is compared in."""
    rows = [(system, MODERN) for system in scored(results, MODERN, ours=True)]
    for path in sorted(results.folder.glob(f"scores/{MODERN}-*.csv")):
        rows.append((path.stem.removeprefix(f"{MODERN}-"), path.stem))
    return rows


def beyond_table(results: Results) -> Table:
    others = [("lead", MAIN), ("phrase", MAIN), ("coverage", MAIN)]
    if "briefing" in results.measures(MAIN)["rouge1 f"]:
        others.append(("briefing", MAIN))
    if results.has_scores(DUC) and "coverage-100" in results.measures(DUC)["rouge1 f"]:
        others += [("first-100", DUC), ("phrase-100", DUC), ("coverage-100", DUC)]
    rows = []
    for system, corpus in [*modern_rows(results), *others]:
        measures = results.measures(corpus)
        own, ours = (
            measures.xs(system, axis=1, level=1),
            "coverage-100" if corpus == DUC else "coverage",
        )
        gaps = [
            interval(gap(results, corpus, ours, system, m)) if system != ours else None
            for m in METRICS
        ]
        means = own[["length lines", "length words", *(f"{metric} f" for metric in METRICS)]].mean()
        rows.append((corpus, len(own), named(system), *means, *gaps))
    columns = ["Corpus", "Stories", "System", "Lines", "Words", *METRICS.values()]
    frame = pd.DataFrame(
        rows, columns=[*columns, *(f"Coverage minus it, {m}" for m in METRICS.values())]
    )
    note = (
        "F with paired 95% intervals. Our own systems parse as on cnn-2015 throughout. "
        "A pilot saw the test stories of both CNN sets."
    )
    return Table(
        "Beyond the paper", frame, results.signature(*frame.Corpus), note, {"Lines": 1, "Words": 1}
    )


def guards_table(results: Results) -> Table:
    rows = [
        (
            named(row["system"]),
            *(
                row["words_a_line"],
                100 * row["three_or_four"],
                *(row[metric] for metric in METRICS),
            ),
            *(
                interval(Estimate(*(row[f"{m}_{part}"] for part in Estimate._fields)))
                for m in METRICS
            ),
        )
        for row in results.data("guards").to_dict("records")
    ]
    lengths = ["Words a line", "3 or 4 lines, %"]
    columns = [
        "System",
        *lengths,
        *METRICS.values(),
        *(f"{m} over the lead" for m in METRICS.values()),
    ]
    count = results.about.get("guards_on")
    note = f"On {count} test stories." if count else "Five folds of the stories that train it."
    frame = pd.DataFrame(rows, columns=columns)
    return Table(
        "What the guards cost", frame, results.signature(MODERN), note, dict.fromkeys(lengths, 1)
    )


def model_ratings_table(results: Results) -> Table:
    groups = results.data("model-ratings").groupby("system")
    rows = [
        (named(system), len(own), *(share(own[name].sum(), len(own)) for name in _RATED))
        for system, own in groups
    ]
    frame = pd.DataFrame(
        rows, columns=["System", "Highlights", *(f"{n}, %" for n in _RATED.values())]
    )
    note = "Blind labels by a language model, not by people, with Wilson 95% intervals."
    return Table("Model-labelled quality", frame, results.signature(MODERN, rouge=""), note)
