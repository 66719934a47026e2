"""SCIP, set up so that a solve is quiet, bounded and repeatable."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pyscipopt import Model

NODE_LIMIT = 2000
STOPPED_EARLY = f"The solver stopped at its limit of {NODE_LIMIT:,} nodes: this is the best it found."
_local = threading.local()


@contextmanager
def problem() -> Iterator[Model]:
    """An empty problem. Each thread keeps its solver, which costs more to start than to use."""
    model = getattr(_local, "model", None)
    if model is None:
        model = _local.model = Model()
        model.hideOutput()
        model.setParam("misc/catchctrlc", False)
    # Nodes and not seconds, so that the answer does not depend on the machine.
    model.setParam("limits/totalnodes", NODE_LIMIT)
    try:
        yield model
    finally:
        model.freeProb()
        model.createProbBasic()


def solve(model: Model) -> bool:
    """Maximise, and say whether there is a solution to read."""
    model.setMaximize()
    model.optimize()
    return model.getStatus() != "infeasible" and model.getNSols() > 0


def stopped_early(model: Model) -> bool:
    return model.getStatus() not in ("optimal", "infeasible")
