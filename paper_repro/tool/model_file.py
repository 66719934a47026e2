"""The model file: plain, versioned JSON with the weights of any of the systems."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import WEIGHTS, read_json, write_json
from paper_repro.ours.briefing.model import BriefingModel, read_briefing
from paper_repro.ours.coverage.concepts import ConceptModel, Rates
from paper_repro.ours.network import Network
from paper_repro.paper.features import Frequencies
from paper_repro.paper.salience import Hyperplane, PaperModel, Penalties

BRIEFING = WEIGHTS / "briefing.json"
_NETWORKS = ("sentence", "word", "pair")


class Model(NamedTuple):
    paper: PaperModel | None = None
    coverage: ConceptModel | None = None
    briefing: BriefingModel | None = None


def save_model(model: Model, path: Path) -> None:
    content: dict[str, Any] = {}
    if paper := model.paper:
        content["paper"] = vars(paper) | {
            name: getattr(paper, name)._asdict() for name in ("frequencies", "phrase", "sentence")
        }
    if coverage := model.coverage:
        content["coverage"] = {"rates": coverage.rates._asdict()} | {
            name: _layers(getattr(coverage, name)) for name in _NETWORKS
        }
    if model.briefing:
        content["briefing"] = model.briefing.stored()
    # Version 2 adds `briefing`, and the paper model's `counting` and `loss`.
    write_json(
        path, "model", content, indent=None, version=2 if content.keys() - {"coverage"} else 1
    )


def load_model(path: Path) -> Model:
    content = read_json(path, "model", newest=2)
    try:
        paper, coverage, briefing = map(content.get, Model._fields)
        return Model(
            paper and _paper(**paper),
            coverage and _coverage(coverage),
            briefing and read_briefing(briefing),
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise HighlightsError(f"{path}: the model is damaged ({error}).") from None


def _paper(frequencies: Any, phrase: Any, sentence: Any, **described: Any) -> PaperModel:
    def hyperplane(weights: Any, bias: float, penalties: Any) -> Hyperplane:
        numbers = {name: float(weight) for name, weight in weights.items()}
        return Hyperplane(numbers, float(bias), Penalties(*penalties))

    return PaperModel(
        frequencies=Frequencies(**frequencies),
        phrase=hyperplane(**phrase),
        sentence=hyperplane(**sentence),
        **described,
    )


def _layers(network: Network) -> dict[str, Any]:
    *hidden, hidden_bias = network.hidden.tolist()
    *output, output_bias = network.output.tolist()
    return {
        "hidden": hidden,
        "hidden_bias": hidden_bias,
        "output": output,
        "output_bias": output_bias,
    }


def _coverage(stored: Any) -> ConceptModel:
    def network(hidden: Any, hidden_bias: Any, output: Any, output_bias: Any) -> Network:
        layers = [*hidden, hidden_bias], [*output, output_bias]
        return Network({}, *(np.array(each, dtype=float) for each in layers))

    return ConceptModel(Rates(**stored["rates"]), *(network(**stored[n]) for n in _NETWORKS))
