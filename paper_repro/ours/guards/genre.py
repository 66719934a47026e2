"""Articles that are not reported news, for which highlights can mislead."""

import re
from collections import Counter

from paper_repro.core.story import Story

_LOOKED_AT = 30_000
_CHECKING = re.compile(r"(?i)\bfact[ -]?check")
_LABELS = re.compile(r"(?ims)^\W*(the )?claim\W*?(:|$).*^\W*(our )?(rating|verdict)\W*?(:|$)")
_COUNTING = re.compile(
    r"(?i)(the |top )*(\d\d?|five|six|seven|eight|nine|ten) "
    r"(\S+ ){0,2}(best|worst|things|ways|reasons|tips|facts)\b"
)
_NUMBERED = re.compile(r"""(?m)(?:^[ \t#*]{0,8}|(?<=[.!?:"”] ))(\d\d?)[.)] +[A-Z"“*]""")
_TURN = re.compile(r"((?:[A-Z][\w.'’-]* ?){1,3}): ")
_FEWEST = 5


def other_genre(story: Story) -> str | None:
    text, title = story.article[:_LOOKED_AT], story.title or ""
    if _CHECKING.search(title) or _LABELS.search(text):
        return "a fact check"
    turns = Counter(m[1] for sentence in story.sentences if (m := _TURN.match(sentence.text)))
    if sum(count for count in turns.values() if count > 1) >= _FEWEST:
        return "a transcript"
    numbers = {int(number) for number in _NUMBERED.findall(text)}
    return "a list" if _COUNTING.match(title) or numbers >= {*range(1, _FEWEST + 1)} else None
