"""The study's corpora. `docs/method.md` describes each."""

MAIN, CONFIRM, MODERN, DUC = "cnn-2007", "cnn-confirm", "cnn-2015", "duc2002"
