"""The paper's own numbers and claims."""

import tomllib
from functools import cache
from typing import Any

from paper_repro.files import PACKAGE_DATA, read_text


@cache
def paper() -> dict[str, Any]:
    return tomllib.loads(read_text(PACKAGE_DATA / "paper.toml"))
