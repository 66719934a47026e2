"""What model raters preferred, beside what ROUGE prefers."""

import pandas as pd

from paper_repro.corpus.names import MODERN
from paper_repro.report.names import named
from paper_repro.report.table import Table
from paper_repro.study.evaluation.results import Results
from paper_repro.tool.systems import DEFAULT_SYSTEM

_OF_SETS = {"main": "Main news", "publish": "Publish as is"}
_OF_LINES = ("unfaithful", "broken", "unclear", "empty")
_NAMES = {"editors": "CNN's editors", "briefing-by-rules": "Briefing, with cuts by rule"}
_NOT_PEOPLE = "Model-labelled, not by people: language models ranked unnamed sets, blind."


def share(count: int, total: int) -> str:
    """A percentage with its Wilson 95% interval."""
    from scipy.stats import binomtest  # slow to import

    if not total:
        return ""
    low, high = binomtest(int(count), int(total)).proportion_ci(method="wilson")
    return f"{100 * count / total:.0f} [{100 * low:.0f}, {100 * high:.0f}]"


def contest(results: Results, corpus: str, first: str, second: str) -> tuple[int, int, int]:
    """The stories that the first system won, lost and tied."""
    rated = results.data("preferences").query("corpus == @corpus")
    ranks = rated.pivot(index=["round", "story"], columns="system", values="rank")
    gaps = ranks[second] - ranks[first]
    return int((gaps > 0).sum()), int((gaps < 0).sum()), int((gaps == 0).sum())


def preference_table(results: Results) -> Table:
    rows = []
    for (corpus, system), own in results.data("preferences").groupby(["corpus", "system"]):
        won, lost, tied = contest(results, str(corpus), DEFAULT_SYSTEM, str(system))
        if system != DEFAULT_SYSTEM:
            rows.append((corpus, len(own), _name(system), won, lost, tied, share(won, won + lost)))
    columns = ["Corpus", "Stories", "Against", "Won", "Lost", "Tied", "Decided stories won, %"]
    return Table(
        f"{named(DEFAULT_SYSTEM)} against the others, model-labelled",
        pd.DataFrame(rows, columns=columns),
        results.signature(MODERN, rouge=""),
        f"{_NOT_PEOPLE} Wilson 95% intervals.",
    )


def faults_table(results: Results) -> Table:
    rated = results.data("preferences")
    rows = [
        (
            *(corpus, number, _name(system), own["rank"].mean(), own.words.mean()),
            _rouge(results, str(system), own.story) if corpus == MODERN else None,
            *(share(own[name].sum(), len(own)) for name in _OF_SETS),
            *(100 * own[name].sum() / own.lines.sum() for name in _OF_LINES),
        )
        for (corpus, number, system), own in rated.groupby(["corpus", "round", "system"])
    ]
    faults = [f"{name.title()} lines, %" for name in _OF_LINES]
    columns = ["Corpus", "Round", "System", "Mean rank", "Words", "ROUGE-1"]
    frame = pd.DataFrame(rows, columns=[*columns, *(f"{n}, %" for n in _OF_SETS.values()), *faults])
    return Table(
        "What the model raters found, beside ROUGE",
        frame.sort_values(["Corpus", "Round", "Mean rank"]),
        results.signature(MODERN),
        f"{_NOT_PEOPLE} Rank 1 is best. Each round had its own raters, so compare within a "
        "round. ROUGE is F on the rated stories. Wilson 95% intervals.",
        {"Mean rank": 2, "Words": 0, **dict.fromkeys(faults, 1)},
    )


def _name(system: object) -> str:
    return _NAMES.get(str(system)) or named(str(system))


def _rouge(results: Results, system: str, stories: pd.Series) -> float | None:
    for corpus in filter(results.has_scores, (MODERN, f"{MODERN}-{system}")):
        if system in (scores := results.measures(corpus)["rouge1 f"]):
            return float(scores[system].reindex(stories).mean())
    return None
