"""The one exception that users are meant to see."""


class HighlightsError(ValueError):
    """Bad input or a missing tool. The message names the cause and needs no traceback."""

    def _render_traceback_(self) -> list[str]:
        """For Jupyter."""
        return [f"Error: {self}"]


class SetupError(HighlightsError):
    """A parser or a cluster is missing, so the next story would fail as well."""
