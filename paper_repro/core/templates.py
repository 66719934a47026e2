"""Templates and escapes, so that a user's text stays text."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape


def render(template: str, **values: Any) -> str:
    """`template` is "package/file", and the file is in that package's `templates/`."""
    package, name = template.split("/")
    return _environment(package).get_template(name).render(**values)


def escape_markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>$#|~&]", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+.)])(?=\s)", r"\1\\\2", text)


def _prose(text: str) -> Markup:
    """Each "$" and backslash gets an element of its own, or Jupyter would read mathematics."""
    safe = str(escape(text))
    return Markup(safe.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>"))


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(f"paper_repro.{package}"),
        autoescape=lambda name: bool(name and name.endswith(".html")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["prose"] = _prose
    return environment
