"""`python -m benchmarks.voice FILE.toml`: how many stories give a line that is not the article's.

The stories are model-written. Each has a pattern, `never`, that matches only such a line.
"""

import re
import sys
import tempfile
import tomllib
from pathlib import Path

from paper_repro.core.files import read_text, write_text
from paper_repro.core.highlight import NO_LIMITS
from paper_repro.reading.records import read_records, without_failures
from paper_repro.tool.engine import summarise
from paper_repro.tool.settings import choose


def main(path: Path) -> None:
    cases = tomllib.loads(read_text(path))["case"]
    for system in ("briefing", "coverage"):
        settings, false = choose(system, "spacy", None, NO_LIMITS)[0], []
        for case in cases:
            with tempfile.TemporaryDirectory() as folder:
                write_text(file := Path(folder, case["file"]), case["text"])
                (record,) = without_failures(read_records(file))
            lines = (line.text for line in summarise(record, settings))
            if found := [line for line in lines if re.search(case["never"], line)]:
                false.append(f"  {case['file']}: {found[0]}")
        print(f"{system}: a false line in {len(false)} of {len(cases)} stories", *false, sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
