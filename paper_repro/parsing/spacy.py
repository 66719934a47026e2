"""spaCy's small English pipeline: dependencies, and no phrase tree."""

import gc
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from paper_repro.core.errors import SetupError
from paper_repro.core.parse import ROOT, Parse, Token, unparsed
from paper_repro.parsing.relations import name_infinitives_and_measures

_MODEL = "en_core_web_sm"
_MOST_WORDS = 50_000
_RELATIONS = {
    "ROOT": "root",
    "acl": "vmod",
    "agent": "prep",
    "attr": "acomp",
    "case": "possessive",
    "compound": "nn",
    "dative": "iobj",
    "nmod": "nn",
    "nummod": "num",
    "oprd": "xcomp",
    "relcl": "rcmod",
}


class SpacyParser:
    name = "spacy"

    def __init__(self) -> None:
        self.version = _installed_model()
        self._pipeline: Any = None
        self._lock = threading.Lock()

    def analyse(self, sentences: Sequence[str]) -> Iterator[tuple[str, Parse]]:
        for first in range(0, len(sentences), 32):
            batch = sentences[first : first + 32]
            with self._lock:
                parses = self._parse(batch)
            yield from zip(batch, parses, strict=True)

    def relabel(self, parse: Parse) -> Parse:
        tokens = tuple(
            t._replace(relation=_RELATIONS[t.relation]) if t.relation in _RELATIONS else t
            for t in parse.tokens
        )
        return replace(parse, tokens=name_infinitives_and_measures(Parse(tokens)))

    def _parse(self, sentences: Sequence[str]) -> list[Parse]:
        from spacy.tokens import Doc

        # spaCy keeps every word that it has seen. Starting afresh keeps memory flat.
        if self._pipeline is None or len(self._pipeline.vocab) > _MOST_WORDS:
            self._pipeline = None
            gc.collect()
            self._pipeline = _load()
        nlp = self._pipeline
        found = [[(t.text, t.idx) for t in nlp.make_doc(s) if not t.is_space] for s in sentences]
        documents = (
            Doc(
                nlp.vocab,
                words=[text for text, _ in tokens],
                sent_starts=[index == 0 for index in range(len(tokens))],
            )
            for tokens in found
        )
        return [_read(*each) for each in zip(sentences, found, nlp.pipe(documents), strict=True)]


def _load() -> Any:
    import spacy
    from thinc.api import NumpyOps

    nlp: Any = spacy.load(_MODEL, exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
    # NumPy's BLAS fits itself to the CPU. The BLIS that spaCy brings may not, and is then slow.
    operations = NumpyOps(use_blis=False)
    for _, pipe in nlp.pipeline:
        for layer in pipe.model.walk():
            layer.ops = operations
    return nlp


def _read(sentence: str, found: list[tuple[str, int]], document: Any) -> Parse:
    tokens = tuple(
        Token(text, start, start + len(text), t.tag_, ROOT if t.head.i == t.i else t.head.i, t.dep_)
        for (text, start), t in zip(found, document, strict=True)
    )
    return Parse(tokens) if tokens else unparsed(sentence)


def _installed_model() -> str:
    try:
        return version(_MODEL)
    except PackageNotFoundError:
        raise SetupError(
            f"spaCy's English model is missing. Install it with `python -m spacy download "
            f"{_MODEL}` or `conda install -c conda-forge spacy-model-{_MODEL}`."
        ) from None
