"""A rule has a name, a reason and examples. No rule depends on the order of the others."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

_Check = TypeVar("_Check", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class Rule(Generic[_Check]):
    """Examples map an article to a line of its last sentence, and are the rule's tests.

    Only this rule bars a line of `never`, and only this rule makes a line of `gives`.
    """

    name: str
    group: str
    reason: str
    never: Mapping[str, str]
    gives: Mapping[str, str]
    check: _Check


def rule(
    group: str, *, never: Mapping[str, str] | None = None, gives: Mapping[str, str] | None = None
) -> Callable[[_Check], Rule[_Check]]:
    """The function's name names the rule, and its docstring is the reason."""

    def make(check: _Check) -> Rule[_Check]:
        name, reason = check.__name__.replace("_", "-"), " ".join((check.__doc__ or "").split())
        return Rule(name, group, reason, never or {}, gives or {}, check)

    return make


def rules_in(names: Mapping[str, Any]) -> tuple[Rule[Any], ...]:
    return tuple(value for value in names.values() if isinstance(value, Rule))


@dataclass(frozen=True)
class Guards:
    """All on, except to test a rule or to measure what a group costs."""

    meaning: bool = True
    alone: bool = True
    grammar: bool = True
    rewrites: bool = True
    off: frozenset[str] = frozenset()

    def on(self, rules: Iterable[Rule[Any]]) -> list[Rule[Any]]:
        return [each for each in rules if getattr(self, each.group) and each.name not in self.off]

    def first(self, rules: Iterable[Rule[Any]], *given: Any) -> str | None:
        """The name of a rule that objects."""
        return next((each.name for each in self.on(rules) if each.check(*given)), None)


ALL_GUARDS = Guards()
NO_GUARDS = Guards(meaning=False, alone=False, grammar=False, rewrites=False)
