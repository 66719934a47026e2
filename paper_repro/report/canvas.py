"""What all figures share: a colour-blind safe palette, a signature, and repeatable files."""

import textwrap
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib import rc_context, rcParams
from matplotlib.figure import Figure

from paper_repro.core.files import replacing
from paper_repro.study.evaluation.results import SAMPLE
from paper_repro.study.evaluation.significance import Estimate

# Okabe and Ito's colours.
BLUE, ORANGE, GREY, RED = "#0072b2", "#e69f00", "#666666", "#d55e00"
COLOURS = (GREY, ORANGE, BLUE, "#56b4e9", "#009e73", RED, "#cc79a7")
COLUMN, PAGE = 3.4, 7.0
styled = rc_context(
    {
        "font.size": 8,
        "axes.titlesize": 8,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "text.parse_math": False,
    }
)


class Picture(Figure):
    """A matplotlib figure that shows itself in Jupyter, and whose PDF has no Type 3 fonts."""

    def __init__(self, width: float, height: float, signature: str = "") -> None:
        super().__init__(figsize=(width, height), layout="constrained")
        # Some ticks are made only when the figure is drawn, and must match the others.
        self._type: Any = {name: rcParams[name] for name in ("font.size", "font.family")}
        if signature:
            size = 0.7 * rcParams["font.size"]
            wrapped = textwrap.fill(signature, int(width * 120 / size))
            colour = RED if signature.startswith(SAMPLE) else GREY
            self.supxlabel(wrapped, size=size, color=colour, parse_math=False)
        if signature.startswith(SAMPLE):
            look: dict[str, Any] = {"ha": "center", "va": "center", "color": RED, "alpha": 0.15}
            self.text(0.5, 0.55, "SAMPLE", size=8 * min(width, 2 * height), rotation=20, **look)

    def panels(self, rows: int = 1, columns: int = 1, **options: Any) -> list[Any]:
        return list(self.subplots(rows, columns, squeeze=False, **options).flat)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with rc_context({"pdf.fonttype": 42, "ps.fonttype": 42, **self._type}):
            super().savefig(*arguments, **options)

    def save(self, folder: Path, name: str) -> None:
        for kind in ("png", "pdf"):
            with replacing(folder / f"{name}.{kind}") as partial:
                partial.write_bytes(self._bytes(kind, 200))

    def _repr_png_(self) -> bytes:
        return self._bytes("png", 120)

    def _bytes(self, kind: str, dpi: int) -> bytes:
        stream = BytesIO()
        undated = {"CreationDate": None} if kind == "pdf" else {"Software": None}
        self.savefig(stream, format=kind, dpi=dpi, metadata=undated)
        return stream.getvalue()


def dots(axes: Any, rows: Sequence[float], found: Sequence[Estimate], **look: Any) -> None:
    """Estimates with their intervals, one to a row."""
    values = [each.value for each in found]
    axes.errorbar(values, rows, xerr=errors(found), **{"fmt": "o", "color": BLUE, "ms": 4} | look)
    axes.locator_params("x", nbins=3, steps=[1, 2, 5, 10])


def name_rows(axes: Any, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.set_ylim(len(names) - 0.4, -0.6)


def papers_marks(axes: Any, values: Mapping[float, float], **look: Any) -> None:
    """The paper's own numbers, by row."""
    look = {"color": RED, "mfc": "none", "ms": 6, "label": "The paper's"} | look
    axes.plot(list(values.values()), list(values), "D", **look)


def errors(found: Sequence[Estimate]) -> list[list[float]]:
    return [[max(0, e.value - e.low) for e in found], [max(0, e.high - e.value) for e in found]]
