"""The people of an article, each with the full name that a surname stands for."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from paper_repro.core.story import Span, Story
from paper_repro.core.words import words
from paper_repro.ours.guards.clause import guard_list

_READ_SENTENCES = 150
_PART = r"(?:(?:al|el)-)?[A-ZÀ-Þ](?:['’](?=[A-Z]))?[^\W\d_]*(?:-[^\W\d_]+)?"
_RUN = re.compile(
    rf"(?<![\w.'’-]){_PART}(?:(?:(?<=\b[A-Z])\.)? (?:(?:de|van|von|bin|del|da|le|al) )?{_PART})*"
)
_NOT_BEFORE_A_PERSON = re.compile(r"\b(?:[Tt]he|[Ii]n|[Aa]t|[Aa]n?|near) $")
_BEFORE_A_PERSON = re.compile(r"\b(?:said|says|[A-Z][a-z]{1,3}\.|[a-z]+(?:man|ist)) $")
_AFTER_A_PERSON = re.compile(
    r", (?:\d\d?,|who\b)| (?:said|says|told|wrote|added|died)\b"
    r"|(?: (?:is|was|has|had|will|[a-z]+ed)\b|['’]s )[^A-Z]{0,60}\b(?:s?he|his|her)\b"
)
_ROLE = re.compile(
    r"(?:^|(?<=[,\"”] )|\b(?:said|says|by|with|to|that|and|when|after|But|And) )"
    r"((?:former |acting )?(?:[A-Z][\w.&'’-]* (?:of (?=[A-Z]))?){0,5}(?:[a-z-]+ ){0,2})$"
)


class Name(NamedTuple):
    text: str
    span: Span


class Person(NamedTuple):
    """`introduced` has the role that stood before the full name, if roles were asked for."""

    full: Name
    short: Name
    introduced: Name


class _Mention(NamedTuple):
    """A run of capitalised words, without the titles in front."""

    sentence: int
    start: int
    text: str
    titled: bool


class Mentions:
    def __init__(self, story: Story, *, roles: bool = False) -> None:
        self._roles = roles
        self._sentences = story.sentences[:_READ_SENTENCES]
        self._mentions: dict[int, list[_Mention]] = defaultdict(list)
        self._named: dict[str, list[_Mention]] = defaultdict(list)
        self._unlikely: set[str] = set()
        self._human: set[str] = set()
        for index, sentence in enumerate(self._sentences):
            for run in _RUN.finditer(sentence.text):
                self._note(index, run)
        self._used = {m.text for mentions in self._mentions.values() for m in mentions}

    def person(self, name: str, sentence: int = _READ_SENTENCES) -> Person | None:
        """The one person whom this full name, surname or first name can mean by this sentence."""
        fulls = self._full_names(name)
        if len(fulls) > 1:
            named = self._named[name]
            fulls = [
                f
                for f in fulls
                if any(m.text.endswith(f.text) and m.sentence <= sentence for m in named)
            ]
        return self._person(fulls[0]) if len(fulls) == 1 else None

    def is_new(self, name: str, sentence: int) -> bool:
        return not any(name in earlier.text for earlier in self._sentences[:sentence])

    def is_shared(self, surname: str) -> bool:
        return len(self._full_names(surname)) > 1 and surname in self._human

    def has_namesake(self, person: Person, sentence: int) -> bool:
        """Has anything else been called by this surname so far, however unlike a person?"""
        first, *_, last = person.full.text.split()
        return any(
            last in m.text.split()[1:] and first not in m.text
            for index in range(sentence + 1)
            for m in self._mentions[index]
        )

    def stood_alone_first(self, person: Person) -> bool:
        """Then the word before it was no first name: "Princess Diana", "Although Diana"."""
        last = person.full.text.split()[-1]
        texts = (m.text for mentions in self._mentions.values() for m in mentions)
        return next(text for text in texts if text.endswith(last)) == last

    def is_human(self, name: str) -> bool:
        return name in self._human

    def introduces(self, noun: str, sentence: int) -> bool:
        """Does an earlier sentence bring this noun in, other than after "the"?"""
        for earlier in self._sentences[:sentence]:
            text = earlier.text.lower()
            if noun in text and noun in (found := words(text)):
                return "the" not in found[: found.index(noun)][-2:]
        return False

    def _note(self, sentence: int, run: re.Match[str]) -> None:
        parts = run[0].split(" ")
        titles, common = _either("roles", "titles"), _either("stop", "openers")
        first = max((i + 1 for i, part in enumerate(parts) if part.lower() in titles), default=0)
        if first == len(parts) > 1:  # "King" or "Pope" as a surname
            first = len(parts) - 2
        titled = first > 0
        while first < len(parts) and parts[first].lower() in common:
            first += 1
        if first == len(parts):
            return
        text = " ".join(parts[first:])
        start = run.end() - len(text)
        before, last = run.string[max(0, start - 20) : start], parts[-1]
        mention = _Mention(sentence, start, text, titled)
        self._mentions[sentence].append(mention)
        lowered = {part.lower() for part in parts[first:]}
        modifies = re.match(r"['’]| [a-z]+ ", run.string[run.end() : run.end() + 20])
        if (
            (_NOT_BEFORE_A_PERSON.search(before) and not (modifies and last in self._human))
            or lowered & guard_list("not_people")
            or last.lower() in guard_list("countries")
            or last.isupper()
        ):
            self._unlikely.add(text)
        elif (
            titled
            or _BEFORE_A_PERSON.search(before)
            or before.rstrip().rpartition(" ")[2] in guard_list("person_nouns")
            or _AFTER_A_PERSON.match(run.string, run.end())
        ):
            self._human.add(last)
        if 2 <= len(parts) - first <= 3:
            for key in (text, last, parts[first]):
                self._named[key].append(mention)

    def _full_names(self, name: str) -> list[_Mention]:
        likely = [
            mention for mention in self._named.get(name, ()) if mention.text not in self._unlikely
        ]
        distinct: dict[str, _Mention] = {}
        for mention in sorted(likely, key=lambda each: len(each.text)):
            parts = mention.text.split()
            if not any(
                mention.text.endswith(text) or text.split() == parts[::2] for text in distinct
            ):
                distinct.setdefault(mention.text, mention)
        return [] if name in self._unlikely else list(distinct.values())

    def _person(self, full: _Mention) -> Person:
        parts = full.text.split()
        short = next(
            (p for p in (" ".join(parts[1:]), parts[-1], parts[0]) if p in self._used), full.text
        )
        short = full.text if self.is_shared(short) else short
        start = self._sentences[full.sentence].start + full.start
        inner = start + full.text.rindex(short)
        end, role = start + len(full.text), self._role(full) if self._roles else ""
        return Person(
            Name(full.text, (start, end)),
            Name(short, (inner, inner + len(short))),
            Name(role + full.text, (start - len(role), end)),
        )

    def _role(self, full: _Mention) -> str:
        """ "Police spokesman ", where it is plain where the role begins."""
        matches = (_ROLE.search(self._sentences[full.sentence].text, n, full.start) for n in (0, 1))
        roles = (match[1] for match in matches if match and match[1])
        for role in roles:
            first, *_ = found = role.lower().replace(".", "").split()
            titled = found[-1] in _either("roles", "titles") | guard_list("person_nouns")
            stray = _either("stop", "times").intersection(found) - {"of"} or first in guard_list(
                "openers"
            )
            if (
                titled
                and not stray
                and not any(word.endswith(("ed", "ing")) for word in role.split() if word.islower())
            ):
                return role
        return ""


@cache
def _either(first: str, second: str) -> frozenset[str]:
    return guard_list(first) | guard_list(second)
