"""Takes STATUS PARTIAL TARGET. Gives a notebook that passed its name, or says why not."""

import json
import re
import sys
from pathlib import Path


def explain(notebook: dict, partial: Path) -> str:
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", ())]
    errors = [output for output in outputs if output["output_type"] == "error"]
    if not errors:
        log = partial.with_suffix(".log").read_text(errors="replace").strip().splitlines()
        return "\n".join([*log[-3:], "The notebook did not finish. Run again to carry on."])
    said = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(errors[0]["traceback"]))
    return said if said.startswith("Error: ") else f"{said}\nSee {partial}."


def tidy(notebook: dict) -> None:
    """Progress bars and timings say nothing to a later reader."""
    notebook["metadata"].pop("papermill", None)
    for number, cell in enumerate(notebook["cells"]):
        cell["id"], cell["metadata"] = f"cell-{number}", {"tags": cell["metadata"].get("tags", [])}
        if "injected-parameters" in cell["metadata"]["tags"]:
            # Whoever runs this copy again must not overwrite the run.
            cell["source"] = [line for line in cell["source"] if not line.startswith("OUT = ")]
        if "outputs" in cell:
            cell["outputs"] = [each for each in cell["outputs"] if each.get("name") != "stderr"]


status, partial, target = int(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3])
notebook = json.loads(partial.read_bytes()) if partial.exists() else {"cells": []}
if status:
    sys.exit(explain(notebook, partial))
tidy(notebook)
partial.write_text(json.dumps(notebook, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
partial.with_suffix(".log").unlink()
partial.replace(target)
