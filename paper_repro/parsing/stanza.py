"""Stanford's present-day neural parser. An extra, because it brings PyTorch."""

import threading
from collections.abc import Iterator, Sequence
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from paper_repro.core.errors import SetupError
from paper_repro.core.parse import Parse, Token, read_tree, unparsed
from paper_repro.parsing.universal import from_universal


class StanzaParser:
    name = "stanza"

    def __init__(self) -> None:
        try:
            self.version = version("stanza")
        except PackageNotFoundError:
            raise SetupError("The stanza parser is an extra: `pip install stanza`.") from None
        self._pipeline: Any = None
        self._lock = threading.Lock()

    def analyse(self, sentences: Sequence[str]) -> Iterator[tuple[str, Parse]]:
        for first in range(0, len(sentences), 32):
            batch = sentences[first : first + 32]
            with self._lock:
                self._pipeline = self._pipeline or _load()
                if isinstance(self._pipeline, SetupError):
                    raise self._pipeline
                documents = self._pipeline.bulk_process(list(batch))
            yield from zip(batch, map(_read, documents), strict=True)

    def relabel(self, parse: Parse) -> Parse:
        return from_universal(parse)


def _load() -> Any:
    """The pipeline, or the error that is kept in its place: a failed download is not repeated."""
    import stanza

    try:
        return stanza.Pipeline(
            "en",
            processors="tokenize,mwt,pos,lemma,depparse,constituency",
            tokenize_no_ssplit=True,
            download_method="reuse_resources",
            logging_level="ERROR",
        )
    except Exception as error:  # Its downloader passes on those of several libraries.
        return SetupError(
            f"stanza's English models could not be fetched ({type(error).__name__}). Install them "
            "with `python -c \"import stanza; stanza.download('en')\"`."
        )


def _read(document: Any) -> Parse:
    if len(document.sentences) != 1:
        return unparsed(document.text)
    sentence, tokens = document.sentences[0], []
    for token in sentence.tokens:
        start = token.start_char
        for word in token.words:  # "didn't" is one token of two words.
            end = token.end_char if word is token.words[-1] else start + len(word.text)
            text = document.text[start:end]
            tokens.append(Token(text, start, end, word.xpos, word.head - 1, word.deprel))
            start = end
    tree = read_tree(str(sentence.constituency))
    return Parse(tuple(tokens), tree if len(tree.leaves()) == len(tokens) else None)
