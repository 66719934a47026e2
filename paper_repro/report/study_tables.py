"""The tables that the paper does not have."""

from collections.abc import Sequence

import pandas as pd
from scipy.stats import binomtest

from paper_repro.corpus.names import DUC, MAIN, MODERN
from paper_repro.report.names import METRICS, interval, named, outsiders, scored
from paper_repro.report.table import Table
from paper_repro.study.evaluation.comparisons import Part, compare, lengths_on
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.quantities import ABLATED
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate, estimate

_OURS = ["Quantity", "Ours", "The paper's"]
_RATED = {"grammatical": "Grammatical", "faithful": "Faithful", "stands_alone": "Stands alone"}
_DUC_PAIRS = [
    *((system, "lead") for system in ("first-100", "sentence", "phrase", "phrase-100")),
    *(("phrase", "first-100"), ("phrase-100", "first-100"), ("phrase-titled", "phrase")),
]


def gap(results: Results, corpus: str, first: str, second: str, metric: str = "rouge1") -> Estimate:
    f = results.measures(corpus)[f"{metric} f"]
    return estimate(f[first] - f[second], results.about["seed"], by_topic=corpus == DUC)


def training_table(results: Results) -> Table:
    labels, given = results.facts("labels"), paper()["training"]
    rows = [
        (f"Sentences labelled {n}", count, "") for n, count in enumerate(labels["sentences"], 1)
    ]
    rows += [(name.title(), labels[name], given[name]) for name in ("phrases", "positive")]
    rows.append(("Negative", labels["phrases"] - labels["positive"], given["negative"]))
    if results.has("weights"):
        rows.append(("Features", int(results.data("weights").phrase.count()), given["features"]))
    note = "Aligner thresholds: {must_overlap} for label 1, {could_overlap} for 2.".format(**labels)
    if recall := labels.get("recall"):
        name = f"Recall of people's links at {recall['budget']} sentences"
        rows += [(f"{name}: {by}", f"{recall[by]:.3f}", "") for by in ("aligner", "lead")]
        note += f" The links are by Lebanoff et al. (2020), on {recall['stories']} stories."
    if "annotators" in labels:
        rows += [
            (name.title(), labels[name], "")
            for name in ("annotators", "labelled", "unlabelled", "disagreements")
        ]
        for key, name in (
            ("agreement", "between annotators"),
            ("against_automatic", "against the aligner"),
        ):
            rho = interval(Estimate(*labels[key])) if labels[key] else "undefined"
            rows.append((f"Spearman's rho {name}", rho, given.get(key, "")))
        note += (
            " People's labels replace the aligner's. A disagreement gets the mean, rounded down."
        )
    if (
        (captions := results.facts("stories")["captions"])
        and captions["found"]
        and captions["captions"]
    ):
        for name, total in (("precision", "found"), ("recall", "captions")):
            value = f"{captions['right'] / captions[total]:.3f}"
            rows.append(
                (f"Caption rule, {name} ({captions['stories']} model-labelled stories)", value, "")
            )
    frame = pd.DataFrame(rows, columns=_OURS, dtype=str)
    return Table("Training data", frame, results.signature(rouge=""), note)


def ilp_table(results: Results) -> Table:
    ilp, given = results.data("ilp").query("system == 'phrase'"), paper()["ilp"]
    seconds = results.data("timings").query("system == 'phrase'").seconds
    rows = [
        *(
            (name.title(), f"{ilp[name].mean():.0f}", given[name])
            for name in ("variables", "constraints")
        ),
        ("Seconds to solve", f"{seconds.mean():.3f}", given["seconds"]),
        ("Stories that had to drop a topic word", (ilp.topics_dropped > 0).sum(), 0),
        ("Stories whose optimum was empty, so one line was forced", int(ilp.forced.sum()), ""),
        ("Stories that fell back to the lead", int(ilp.fallback.sum()), 0),
    ]
    if "stopped_early" in ilp:
        rows.append(("Stories that reached the solver's limit", int(ilp.stopped_early.sum()), ""))
    note = f"Means over {len(ilp)} test stories. Our count has a constraint (1g) for every phrase."
    return Table(
        "The phrase ILP",
        pd.DataFrame(rows, columns=_OURS, dtype=str),
        results.signature(rouge=""),
        note,
    )


def claims_table(results: Results, claims: pd.DataFrame) -> Table:
    def weakest(row: pd.Series) -> str:
        if pd.isna(row.effect):
            return str(row.decided_by)
        if " minus " in row.decided_by:
            return f"{row.decided_by}: {interval(Estimate(row.effect, row.low, row.high))}"
        ends = "" if pd.isna(row.low) else f" [{row.low:.3g}, {row.high:.3g}]"
        return f"{row.decided_by}: {row.effect:.3g}{ends}"

    for_programs = {
        "Least kind comparison, with its 95% interval": claims.apply(weakest, axis=1),
        "At the kindest length": claims.kindest_verdict.where(claims.depends_on_length == "yes"),
    }
    agree = claims.readings_agree.astype(str) + " of " + claims.readings.astype(str)
    shown = {"Kind": claims.kind, "Readings that agree": agree.where(claims.readings.notna())}
    frame = pd.DataFrame(
        {"Claim": claims.claim, "Verdict": claims.verdict, **for_programs, **shown}
    )
    return Table("The paper's claims", frame, claims_signature(results), csv_only=(*for_programs,))


def claims_signature(results: Results) -> str:
    return results.signature(results.deciding, MAIN, *[DUC] * results.has_scores(DUC))


def ablation_table(results: Results) -> Table:
    rows = [
        (
            row.group + ("" if pd.isna(row.setting) else f": {row.setting}"),
            *(row.tokens, row.rouge1, row.rouge2, row.rougeL),
            interval(Estimate(row.phrase_value, row.phrase_low, row.phrase_high)),
            interval(Estimate(row.lead_value, row.lead_low, row.lead_high)),
        )
        for row in results.data("ablations").itertuples()
    ]
    columns = [
        "Change",
        "Tokens",
        *METRICS.values(),
        "ROUGE-1 against as written",
        "Against Leading-3",
    ]
    note = f"F on the first {ABLATED} test stories, with paired 95% intervals. None was tuned on."
    return Table(
        "Ablations",
        pd.DataFrame(rows, columns=columns),
        results.signature(rouge="unstemmed but in one row"),
        note,
        {"Tokens": 1},
    )


def differences_table(
    results: Results, corpus: str = DUC, pairs: Sequence[tuple[str, str]] = _DUC_PAIRS
) -> Table:
    words = results.measures(corpus)["length words"].mean()
    rows = [
        (
            f"{named(a)} minus {named(b)}",
            words[a] - words[b],
            *(interval(gap(results, corpus, a, b, m)) for m in METRICS),
        )
        for a, b in pairs
    ]
    frame = pd.DataFrame(rows, columns=["Pair", "Words", *METRICS.values()])
    return Table(
        f"Paired differences in F on {corpus}", frame, results.signature(corpus), "", {"Words": 1}
    )


def outsiders_table(results: Results) -> Table:
    rows = []
    for system, corpus in outsiders(results):
        measures = results.measures(corpus)
        for other in (
            "lead",
            *["first-100"] * (corpus == DUC),
            next(iter(lengths_on(corpus).values())),
        ):
            for metric, name in METRICS.items() if other in measures["rouge1 f"] else ():
                part = Part(corpus, system, other, f"{metric} f")
                effect, p = compare(measures, part, results.about["seed"])
                rows.append(
                    (corpus, f"{named(system)} minus {named(other)}", name, interval(effect), p)
                )
    frame = pd.DataFrame(rows, columns=["Corpus", "Pair", "Metric", "Difference in F", "p"])
    note = "Paired 95% intervals, and two-sided paired tests with no correction."
    return Table("Your systems", frame, results.signature(*frame.Corpus), note, {"p": 4})


def modern_rows(results: Results) -> list[tuple[str, str]]:
    """Each system with the score file that it is compared in."""
    rows = [(system, MODERN) for system in scored(results, MODERN, ours=True)]
    for path in sorted(results.folder.glob(f"scores/{MODERN}-*.csv")):
        rows.append((path.stem.removeprefix(f"{MODERN}-"), path.stem))
    return rows


def beyond_table(results: Results) -> Table:
    others = [("lead", MAIN), ("phrase", MAIN), ("coverage", MAIN)]
    others += [("briefing", MAIN)] * ("briefing" in results.measures(MAIN)["rouge1 f"])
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
    note = "Five folds of the training and development stories, which also set the defaults."
    frame = pd.DataFrame(rows, columns=columns)
    return Table(
        "What the guards cost", frame, results.signature(MODERN), note, dict.fromkeys(lengths, 1)
    )


def model_ratings_table(results: Results) -> Table:
    def share(marks: pd.Series) -> str:
        low, high = binomtest(int(marks.sum()), len(marks)).proportion_ci(method="wilson")
        return f"{100 * marks.mean():.1f} [{100 * low:.1f}, {100 * high:.1f}]"

    groups = results.data("model-ratings").groupby("system")
    rows = [
        (named(system), len(own), *(share(own[name]) for name in _RATED)) for system, own in groups
    ]
    frame = pd.DataFrame(
        rows, columns=["System", "Highlights", *(f"{n}, %" for n in _RATED.values())]
    )
    note = "Blind labels by a language model, not by people, with Wilson 95% intervals."
    return Table("Model-labelled quality", frame, results.signature(MODERN, rouge=""), note)
