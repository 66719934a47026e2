"""What the tool refuses to work on."""

import re

from paper_repro.core.errors import HighlightsError
from paper_repro.core.words import word_list, words

LONGEST_STORY = 2_000_000
_LOOKED_AT = 20_000


def check_article(text: str) -> None:
    if len(text) > LONGEST_STORY:
        raise HighlightsError(
            f"The article has {len(text):,} characters, over the limit of {LONGEST_STORY:,}.",
            "too-long",
        )
    if not text.strip():
        raise HighlightsError("The article is empty.", "empty")
    if re.search(r"[\0\ud800-\udfff]|\x1a(?!\s*$)", text):
        raise HighlightsError(
            "The article is not text: it is binary or was wrongly decoded.", "not-text"
        )
    if re.fullmatch(
        r"(?i)(?:\s*(?:https?://|www\.)\S{1,2000}(?!\S)){1,1000}\s*", text.lstrip("\ufeff")
    ):
        raise HighlightsError(
            "That is an address, and nothing is fetched. Give the saved page.", "address"
        )
    start = text.lstrip()[:_LOOKED_AT]
    letters = re.findall(r"[^\W\d_]", start)
    found = words(start)
    english = sum(word in word_list("stop") and len(word) > 1 for word in found)
    foreign = {word for word in found if word in word_list("foreign")}
    if (
        sum(letter > "\u024f" for letter in letters) > len(letters) / 2
        or (len(foreign) >= 3 and sum(word in foreign for word in found) > english)
        or (len(found) >= 40 and english < 0.05 * len(found))
    ):
        raise HighlightsError(
            "The article does not read as English prose, the only kind handled.", "not-english"
        )
