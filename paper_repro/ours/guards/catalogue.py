"""Every rule. `python -m paper_repro.ours.guards.catalogue > docs/rules.md` writes their page."""

from typing import Any

from paper_repro.ours.guards import joints, meaning, pronouns, references, repairs, sentences
from paper_repro.ours.guards.rule import Rule, rules_in

_MODULES = {
    "Whole sentences": sentences,
    "Cuts": meaning,
    "The grammar of cuts": joints,
    "Pronouns": pronouns,
    "Other references": references,
    "Repairs": repairs,
}
RULES: list[Rule[Any]] = [rule for module in _MODULES.values() for rule in rules_in(vars(module))]
_OPENING = """# The rules

`briefing` and `coverage` share these rules, and `--explain` prints their names. This page is made
from their code by `python -m paper_repro.ours.guards.catalogue`.

To add one, write a function under `@rule` in the file that its table names, with the reason as its
docstring and an example. The tests check each example with the rule on and off. In `sentences.py`,
also add it to a list at the end of the file. The word lists are in
`paper_repro/ours/guards/guards.toml`.
"""


def page() -> str:
    text = _OPENING
    for title, module in _MODULES.items():
        text += f"\n## {title}\n\nIn `{module.__name__.replace('.', '/')}.py`.\n\n"
        text += "| Rule | Reason | From | Line |\n|:--|:--|:--|:--|\n"
        for rule in rules_in(vars(module)):
            article, line = next(iter((rule.never or rule.gives).items()))
            line = f"Never: {line}" if rule.never else line
            text += f"| `{rule.name}` | {rule.reason} | {' '.join(article.split())} | {line} |\n"
    return text


if __name__ == "__main__":
    print(page(), end="")
