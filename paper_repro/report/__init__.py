"""From a folder of scores and data to tables, figures and the report. Also the explorer."""

from paper_repro.report.duc_figures import table6_figure, table7_figure

__all__ = ["table6_figure", "table7_figure"]
