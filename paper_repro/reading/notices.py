"""A publisher's notices to its reader: offers, consent, disclosures."""

import re

_TO_THE_READER = re.compile(r"\b([Ww]e|[Oo]ur|us|[Yy]ou|[Yy]our)\b")
_BUSINESS = re.compile(
    r"""(?ix)\b(subscri\w+ | newsletters? | paywall | cookies | consent\w* | personal\ data
    | (privacy|cookie)\ (policy|settings|notice) | terms\ of\ (use|service) | ad\ ?blocker
    | (sign|log)\ (in|up) | free\ (articles?|trial|account) | unlimited\ access | inbox
    | affiliate\w* | (a|small)\ commission | our\ (journalism|website|site|app|partners)
    | (continue|keep)\ reading)\b"""
)
_SPEECH = re.compile(r"""["“”‘]|(?<!\w)'\w|\b(said|says|told|wrote|added)\b""")
_IMPERSONAL = re.compile(
    r"""(?ix)^\W*(subscribe|(sign|log)\ (in|up)|register|become\ a\ member)
        \ (now|today|to|for|and)\b
    | ^\W*already\ (a|have\ an?)\ (subscriber|member|account)
    | \bthis\ (post|article|story|page|site|website|content)\b.{0,60}
        \b(affiliate|subscribers|cookies|sponsored)\b
    | \bmay\ (earn|receive|get|collect)\b.{0,60}\b(commissions?|compensation|share)\b
        .{0,80}\b(links?|purchases?|buy)\b
    | ^The\ (post|article)\ .{1,300}\ (appeared\ first|first\ appeared)\ on\ """
)


def is_notice(text: str) -> bool:
    """The publisher speaks, and of its own business. A person who is quoted does neither."""
    addressed = _TO_THE_READER.search(text) and _BUSINESS.search(text) and not _SPEECH.search(text)
    return bool(addressed or _IMPERSONAL.search(text))
