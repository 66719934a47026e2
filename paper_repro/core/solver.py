"""SCIP, set up so that a solve is quiet, bounded and repeatable."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pyscipopt import SCIP_PARAMSETTING, Model

from paper_repro.core.errors import Notice

NODE_LIMIT = 2000
STOPPED_EARLY = Notice(
    "solver-limit",
    f"The solver stopped at its limit of {NODE_LIMIT:,} nodes: this is the best it found.",
)
_local = threading.local()


@contextmanager
def problem(*, quick: bool = True) -> Iterator[Model]:
    """An empty problem. Each thread keeps its solvers, which cost more to start than to use.

    `quick` goes straight to branching. It finds the same optimum, several times as fast on
    problems as small as ours.
    """
    solvers = vars(_local)
    name = "quick" if quick else "default"
    if name not in solvers:
        solvers[name] = model = Model()
        model.hideOutput()
        model.setParam("misc/catchctrlc", False)
        model.setParam("timing/enabled", False)
        if quick:
            model.setPresolve(SCIP_PARAMSETTING.OFF)
            model.setHeuristics(SCIP_PARAMSETTING.OFF)
            model.setSeparating(SCIP_PARAMSETTING.OFF)
            model.setParam("branching/pscost/priority", 100_000)
            model.setParam("misc/usesymmetry", 0)
            model.setParams({"propagating/maxrounds": 0, "propagating/maxroundsroot": 0})
    model = solvers[name]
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
