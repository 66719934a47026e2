"""The tables that the paper does not have."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from paper_repro.corpus.names import DUC
from paper_repro.report.names import METRICS, interval, named, outsiders
from paper_repro.report.table import Table
from paper_repro.study.ablations import ABLATED
from paper_repro.study.evaluation.comparisons import Part, compare_part, lengths_on
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate, estimate

_OURS = ["Quantity", "Ours", "The paper's"]
_DUC_PAIRS = [
    *((system, "lead") for system in ("first-100", "sentence", "phrase", "phrase-100")),
    *(("phrase", "first-100"), ("phrase-100", "first-100"), ("phrase-titled", "phrase")),
]
SPLITS = {
    "Length first": {
        "Be brief": ("lead-matched", "lead"),
        "Choose sentences": ("phrase-truncated", "lead-matched"),
        "Cut by phrases": ("phrase", "phrase-truncated"),
    },
    "Choice first": {
        "Choose sentences": ("phrase-uncut", "lead"),
        "Cut": ("phrase", "phrase-uncut"),
    },
}
_SPLIT_MEASURES = ("length words", "rouge1 precision", "rouge1 recall")
_OBJECTIONS = {
    "plain hinge, class penalty": "The plain hinge, with a class weight of {:g}",
    "captions left in": "Photo captions left in, for the lead too",
    "aligner threshold": "More positive labels: a threshold of {:g} for label 1",
    "word budget": "{:g} words, in the paper's four lines and with no offset",
}
_GRAMMAR = {
    "whole": "A whole sentence",
    "sound": "Cut, and grammatical",
    "parse": "Broken by a wrong parse",
    "rules": "Broken by a gap in the paper's rules",
    "ours": "Broken by our reading or printing",
}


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
    if "unmatched" in labels:
        unmatched = "{unmatched} of {highlights}".format(**labels)
        rows.append(("Highlights with no sentence of label 1, by overlap", unmatched, ""))
    if models := labels.get("models"):
        counts = ", ".join(map(str, models["sentences"]))
        rows.append(("Model-labelled: sentences labelled 1, 2, 3", counts, ""))
        rows.append(("Model-labelled: positive phrases", models["positive"], given["positive"]))
        rows += _agreements(models, "Model-labelled: rho")
        note += (
            " The model labels come from two runs of one language model, so their agreement is "
            "no test of the paper's, which is between people."
        )
    if "annotators" in labels:
        counted = ("annotators", "labelled", "unlabelled", "disagreements")
        rows += [(name.title(), labels[name], "") for name in counted]
        rows += _agreements(labels, "Spearman's rho")
        note += " People's labels replace the aligner's."
    if models or "annotators" in labels:
        note += " A disagreement gets the mean, rounded down."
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


def _agreements(facts: dict[str, Any], name: str) -> list[tuple[str, str, Any]]:
    rows = []
    for key, of in (("agreement", "between annotators"), ("against_automatic", "against overlap")):
        rho = "{:.2f} [{:.2f}, {:.2f}]".format(*facts[key]) if facts[key] else "undefined"
        rows.append((f"{name} {of}", rho, paper()["training"].get(key, "")))
    return rows


def links_table(results: Results) -> Table:
    found = results.data("links")
    names = {"overlap": "Word overlap", "models": "Language models", "lead": "The lead, as many"}
    frame = pd.DataFrame(
        {
            "Labels by": found.labels.map(names),
            "Label": found.level,
            "Sentences a story": found.marked,
            "Recall": [f"{r.value:.2f} [{r.low:.2f}, {r.high:.2f}]" for r in found.itertuples()],
        }
    )
    note = (
        f"On {found.stories[0]} other stories, people linked each highlight that fuses two "
        "sentences to both (Lebanoff et al. 2020). Each says a part of a highlight, which is "
        "label 2. The links measure no precision, so read recall beside the number marked."
    )
    signature = "corpus: Lebanoff et al.'s | 95% intervals"
    return Table("Recall of people's links", frame, signature, note, {"Sentences a story": 1})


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
    note = f"F on up to {ABLATED} test stories, with paired 95% intervals. None was tuned on."
    return Table(
        "Ablations",
        pd.DataFrame(rows, columns=columns),
        results.signature(rouge="unstemmed but in one row"),
        note,
        {"Tokens": 1},
    )


def objections_table(results: Results) -> Table:
    found, rows = results.data("objections"), []
    for row, setting in zip(found.itertuples(), pd.to_numeric(found.setting), strict=True):
        gain = interval(Estimate(row.lead_value, row.lead_low, row.lead_high))
        rows.append((_OBJECTIONS[row.group].format(setting), row.corpus, row.tokens, gain))
    frame = pd.DataFrame(rows, columns=["Change", "Stories", "Tokens", "Gain over the lead"])
    note = (
        "Added later, and no verdict uses them. Each changes one thing in the primary reading. The "
        "gain is in ROUGE-1 F, with its paired 95% interval."
    )
    signature = results.signature(*found.corpus.unique())
    return Table("Runs that answer objections", frame, signature, note, {"Tokens": 1})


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
        baselines = ["lead", "first-100"] if corpus == DUC else ["lead"]
        for other in (*baselines, next(iter(lengths_on(corpus).values()))):
            for metric, name in METRICS.items() if other in measures["rouge1 f"] else ():
                part = Part(corpus, system, other, f"{metric} f")
                effect, p = compare_part(measures, part, results.about["seed"])
                rows.append(
                    (corpus, f"{named(system)} minus {named(other)}", name, interval(effect), p)
                )
    frame = pd.DataFrame(rows, columns=["Corpus", "Pair", "Metric", "Difference in F", "p"])
    note = "Paired 95% intervals, and two-sided paired tests with no correction."
    return Table("Your systems", frame, results.signature(*frame.Corpus), note, {"p": 4})


def split_table(results: Results) -> Table:
    corpus, rows = results.deciding, []
    means = results.measures(corpus).mean()
    for path, steps in SPLITS.items():
        for step, (first, second) in steps.items():
            changes = [means[m, first] - means[m, second] for m in _SPLIT_MEASURES]
            gains = [interval(gap(results, corpus, first, second, m)) for m in ("rouge1", "rougeL")]
            rows.append((path, f"{step}: {named(first)}", *changes, *gains))
    columns = ["Path", "Step", "Words", "Precision", "Recall", "ROUGE-1 F", "ROUGE-L F"]
    note = (
        "Added after the first report. Two paths lead from the first three sentences to the phrase "
        "ILP. A row is what one step adds, so each path sums to the whole gain. Precision and "
        "recall are ROUGE-1's."
    )
    frame = pd.DataFrame(rows, columns=columns)
    return Table("Where the gain comes from", frame, results.signature(corpus), note, {"Words": 1})


def grammar_table(results: Results) -> Table:
    lines, rows = results.data("grammar"), []
    for name, meaning in _GRAMMAR.items():
        own = lines[lines["class"] == name]
        faults = ", ".join(f"{fault} {n}" for fault, n in own.fault.value_counts().items())
        rows.append((meaning, len(own), 100 * len(own) / len(lines), faults))
    note = (
        f"Model-labelled: one language model read {len(lines)} lines of the phrase ILP on "
        "development stories, each beside its sentence and phrases."
    )
    frame = pd.DataFrame(rows, columns=["The line is", "Lines", "%", "Faults"])
    return Table("Why lines break", frame, results.signature(rouge=""), note, {"%": 0})
