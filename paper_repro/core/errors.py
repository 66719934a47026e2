"""The errors and warnings that users are meant to see. Each has a code that never changes."""

from typing import Any


class HighlightsError(ValueError):
    """Bad input or a missing tool. The message names the cause and needs no traceback."""

    code = "bad-input"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code or self.code

    def _render_traceback_(self) -> list[str]:
        """For Jupyter."""
        return [f"Error: {self}"]


class SetupError(HighlightsError):
    """A parser or a cluster is missing, so the next story would fail as well."""

    code = "setup"


class Notice(str):
    """A warning: its words, and a `code` for programs."""

    code: str

    def __new__(cls, code: str, text: str) -> "Notice":
        notice = super().__new__(cls, text)
        notice.code = code
        return notice

    def __reduce__(self) -> tuple[Any, ...]:
        return Notice, (self.code, str(self))
