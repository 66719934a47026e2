"""What all figures share: a colour-blind safe palette, a signature, and repeatable files."""

import textwrap
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from paper_repro.core.files import replacing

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
        "pdf.fonttype": 42,
        "text.parse_math": False,
    }
)


class Picture:
    """A figure that shows itself in Jupyter, without pyplot's global state."""

    def __init__(self, width: float, height: float, signature: str = "") -> None:
        self.figure = Figure(figsize=(width, height), layout="constrained")
        if signature:
            self.figure.supxlabel(textwrap.fill(signature, int(width * 22)), size=5.5, color=GREY)

    def axes(self, rows: int = 1, columns: int = 1, **options: Any) -> list[Any]:
        return list(self.figure.subplots(rows, columns, squeeze=False, **options).flat)

    def save(self, folder: Path, name: str) -> None:
        for kind in ("png", "pdf"):
            with replacing(folder / f"{name}.{kind}") as partial:
                partial.write_bytes(self._bytes(kind, 200))

    def _repr_png_(self) -> bytes:
        return self._bytes("png", 120)

    def __repr__(self) -> str:
        return "<Picture>"

    @styled
    def _bytes(self, kind: str, dpi: int) -> bytes:
        stream = BytesIO()
        undated = {"CreationDate": None} if kind == "pdf" else {"Software": None}
        self.figure.savefig(stream, format=kind, dpi=dpi, metadata=undated)
        return stream.getvalue()
