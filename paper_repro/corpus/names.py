"""The study's corpora. `docs/method.md` describes each."""

MAIN, MODERN, DUC = "cnn-2007", "cnn-2015", "duc2002"
