"""The steps that the notebooks call, and the researcher's own names.

A run's folder is `run.Run`. `evaluation/` turns scores into verdicts, and `people/` has the forms.
"""

from paper_repro.study.comparison import compare, phrase_system
from paper_repro.study.corpus import load_stories
from paper_repro.study.evaluation.results import load_results

__all__ = ["compare", "load_results", "load_stories", "phrase_system"]
