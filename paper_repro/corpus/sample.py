"""The embedded sample: model-written stories about people and places that do not exist."""

import tomllib
from pathlib import Path

from paper_repro.core.files import read_text
from paper_repro.core.story import Record
from paper_repro.corpus.splits import Splits


def sample_records() -> list[Record]:
    stories = tomllib.loads(read_text(Path(__file__).with_name("sample.toml")))
    return [
        Record(
            name, story["article"].replace("\n", "\n\n"), story["title"], (*story["highlights"],)
        )
        for name, story in stories.items()
    ]


def sample_splits() -> Splits:
    records = sample_records()
    return Splits(train=records[14:], development=records[10:14], test=records[:10])
