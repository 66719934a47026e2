"""From a row of any file of records to a `Record`, or to a `Failure` that says why not."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from paper_repro.core.story import Record

_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")
_ABSENT = object()
_LINKS, _DATES = ("link", "url"), ("date", "published")


class Fields(NamedTuple):
    text: str = "article"
    title: str = "title"
    id: str = "id"


class Failure(NamedTuple):
    id: str
    error: str
    code: str = "unreadable"


DEFAULT_FIELDS = Fields()


def to_record(row: Any, fields: Fields, where: str) -> Record | Failure:
    if not isinstance(row, Mapping):
        return Failure(where, f"{where}: not a record with an `{fields.text}` field.")
    article, title, name, given = (_look_up(row, key) for key in (*fields, "highlights"))
    absent = [key for key, value in zip(fields[1:], (title, name), strict=True) if value is _ABSENT]
    title, name = ("" if x in (None, _ABSENT) else str(x).strip() for x in (title, name))
    known = name if name and not _HALF_CHARACTER.search(name) else where
    if not isinstance(article, str):
        return Failure(
            known, f"{where}: no text in a field `{fields.text}`. {_listed(row)}", "no-field"
        )
    if asked := [key for key in absent if key not in DEFAULT_FIELDS]:
        return Failure(known, f"{where}: no field `{asked[0]}`. {_listed(row)}", "no-field")
    if _HALF_CHARACTER.search(name + title + article):
        return Failure(known, f"{where}: holds half of a character, so it is not text.", "not-text")
    given = () if given is _ABSENT else given or ()
    lines = given if isinstance(given, list | tuple) else str(given).splitlines()
    highlights = tuple(str(line).strip() for line in lines if str(line).strip())
    link, date = (_first_of(row, keys) for keys in (_LINKS, _DATES))
    return Record(known, article, title or None, highlights, link=link, date=date)


def _first_of(row: Mapping[str, Any], keys: tuple[str, ...]) -> str:
    found = (_look_up(row, key) for key in keys)
    text = next((str(value).strip() for value in found if value and value is not _ABSENT), "")
    return _HALF_CHARACTER.sub("", text)


def _look_up(row: Any, path: str) -> Any:
    """In any letter case. A dot steps into a nested record, unless a field has that very name."""
    if not isinstance(row, Mapping):
        return _ABSENT
    folded = {key.strip().lower(): value for key, value in row.items()}
    if path in row or path.lower() in folded or "." not in path:
        return row.get(path, folded.get(path.lower(), _ABSENT))
    outer, _, inner = path.partition(".")
    return _look_up(_look_up(row, outer), inner)


def _listed(row: Mapping[str, Any]) -> str:
    def paths(record: Mapping[str, Any], depth: int) -> Iterator[str]:
        for key, value in record.items():
            nested = isinstance(value, Mapping) and value and depth
            yield from (f"{key}.{path}" for path in paths(value, depth - 1)) if nested else [key]

    return f"Its fields: {', '.join(paths(row, 2)) or 'none'}."
