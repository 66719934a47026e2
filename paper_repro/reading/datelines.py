"""The place and the agency in front of a report's first words."""

import re

from paper_repro.core.story import Span

_NAME = r"(?:[A-Z][\w.'’-]{0,25}|\d{1,4}|de|del|es|la|on|of|the|and)"
_PLACE = rf"{_NAME}(?:(?:,? +| ?/ ?){_NAME}){{0,9}}"
_CAPITALS = r"[A-Z][A-Z.'’/ -]{3,40}"
_DASH = r" *(?:--|[—–]|- )"
_OPENS = r"""(?= *[A-Z0-9"“'‘])"""
# "The FDA — America's regulator — said" opens with its subject. An aside has no capital "The".
_NO_ASIDE = r"(?:(?= *(?:The|An?) )|(?![^.]{0,60}(?:--|[—–])))"
_AGENCY = r"(?:\((?:AP|AFP|CNN|Reuters|UPI|Bloomberg|Xinhua)\)|/[A-Z][\w -]{2,30}/)"
_ANYWHERE = re.compile(
    rf"(?:{_PLACE} *)?{_AGENCY}{_DASH}(?! *(?:which|who)\b)"
    rf"|(?!The )(?:{_PLACE} *)?{_AGENCY}:?{_OPENS}"
    rf"""|(?:{_PLACE} *)?\([A-Z][\w.&'/ -]{{1,30}}\)(?:{_DASH}{_OPENS}{_NO_ASIDE}|(?=[A-Z"“]))"""
    rf"|{_CAPITALS}, +{_PLACE}(?: *\([^()]{{2,30}}\))?{_DASH}{_OPENS}"
    rf"|(?:[A-Z][a-z.]+ ?){{1,3}}, (?:[A-Z]{{2}}|[A-Z][A-Za-z.]{{1,5}}\.){_DASH}{_OPENS}{_NO_ASIDE}"
)
_NO_RATING = r"(?!(?i:(?:\w+ )?(?:false|true|myth|claim|fact|rumou?r))\W)"
_AT_THE_TOP = re.compile(
    rf"{_NO_RATING}(?:{_CAPITALS}|(?:[A-Z][a-z]+ ?){{1,2}}){_DASH}{_OPENS}{_NO_ASIDE}"
)
_LABEL = re.compile(rf"{_NO_RATING}{_CAPITALS}:{_OPENS}")
_TOP_SENTENCES = 3


def find_dateline(text: str, start: int, end: int, sentences_above: int) -> Span | None:
    """A bare place counts only at the top, where no label or speaker would stand."""
    found = _ANYWHERE.match(text, start, end)
    if not found and sentences_above < _TOP_SENTENCES:
        found = _AT_THE_TOP.match(text, start, end)
    if not found and not sentences_above and (label := _LABEL.match(text, start, end)):
        transcript = _LABEL.search(text, label.end(), label.end() + 5000)
        found = None if transcript else label
    return found.span() if found else None
