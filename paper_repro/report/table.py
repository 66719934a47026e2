"""A table with its signature, as CSV, Markdown and LaTeX."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from paper_repro.core.files import write_text
from paper_repro.core.templates import escape_markdown
from paper_repro.study.evaluation.results import SAMPLE


@dataclass
class Table:
    """Numbers get three decimals, unless `decimals` names their column."""

    title: str
    frame: pd.DataFrame
    signature: str
    note: str = ""
    decimals: dict[str, int] = field(default_factory=dict)

    def markdown(self) -> str:
        cells = self._cells(escape=True)
        rule = ["--:" if self._is_numeric(name) else ":--" for name in cells]
        rows = [list(cells.columns), rule, *cells.to_numpy().tolist()]
        grid = "\n".join("| " + " | ".join(row) + " |" for row in rows)
        sample = "SAMPLE. " if self.signature.startswith(SAMPLE) else ""
        heading = f"**{sample}{self.title}.** {self.note}".strip()
        return f"{heading}\n\n{grid}\n\n`{self.signature}`\n"

    _repr_markdown_ = markdown

    def __repr__(self) -> str:
        return f"<Table: {self.title}>"

    def latex(self) -> str:
        """Needs booktabs."""
        cells = self._cells(escape=False)
        long = {name for name in cells if cells[name].str.len().max() > 45}
        wrapped = f"p{{{min(6, 13 // max(1, len(long)))}cm}}"
        columns = "".join(
            "r" if self._is_numeric(n) else wrapped if n in long else "l" for n in cells
        )
        grid = cells.to_latex(index=False, escape=True, column_format=columns)
        # LaTeX would read these as options of the row end or the rule before them.
        grid = re.sub(r"(?m)^(?=[\[*])", "{}", grid)
        caption, signature = (_latex(t) for t in (f"{self.title}. {self.note}", self.signature))
        return (
            f"\\begin{{table*}}\n\\centering\\scriptsize\n{grid}"
            f"\\caption{{{caption.strip()} ({signature.replace(' |', ';')})}}\n\\end{{table*}}\n"
        )

    def save(self, folder: Path, name: str, *, csv: bool = True) -> None:
        if csv:
            rows = self._cells(escape=False).assign(signature=self.signature)
            write_text(folder / f"{name}.csv", rows.to_csv(index=False, lineterminator="\n"))
        write_text(folder / f"{name}.md", self.markdown())
        write_text(folder / f"{name}.tex", self.latex())

    def _is_numeric(self, name: str) -> bool:
        return bool(pd.api.types.is_numeric_dtype(self.frame[name]))

    def _cells(self, escape: bool) -> pd.DataFrame:
        def written(value: object, name: str) -> str:
            if pd.isna(value):
                return ""
            if isinstance(value, float):
                return f"{value:z.{self.decimals.get(name, 3)}f}"
            if not escape or not isinstance(value, str):
                return str(value)
            # An interval's brackets make no link, and read better bare.
            return re.sub(r"\\\[([-+\d., ]+)\\\](?!\()", r"[\1]", escape_markdown(value))

        return pd.DataFrame(
            {n: [written(v, n) for v in self.frame[n]] for n in self.frame}, dtype=str
        )


def _latex(text: str) -> str:
    return "".join(f"\\{character}" if character in "&%$#_{}" else character for character in text)
