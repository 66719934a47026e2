"""The embedded sample: model-written stories about people and places that do not exist."""

import tomllib

from paper_repro.corpus.splits import Splits
from paper_repro.corpus.story import Record
from paper_repro.files import PACKAGE_DATA, read_text


def sample_records() -> list[Record]:
    stories = tomllib.loads(read_text(PACKAGE_DATA / "sample.toml"))
    return [
        Record(
            name, story["article"].replace("\n", "\n\n"), story["title"], (*story["highlights"],)
        )
        for name, story in stories.items()
    ]


def sample_splits() -> Splits:
    records = sample_records()
    return Splits(train=records[14:], development=records[10:14], test=records[:10])
