"""The CNN/Daily Mail set on the Hugging Face hub."""

import ssl
from pathlib import Path

from paper_repro.core.errors import HighlightsError

_SET = "abisee/cnn_dailymail"
_REVISION = "96df5e686bee6baa90b8bee7c28b81fa3fa6223d"
_FILES = [
    *(f"3.0.0/train-0000{n}-of-00003.parquet" for n in range(3)),
    *(f"3.0.0/{split}-00000-of-00001.parquet" for split in ("validation", "test")),
]


class NoNetwork(HighlightsError):
    """No connection, or a firewall. Any other failure is the hub's answer, and must be seen."""


def hub_sources() -> list[Path]:
    from httpx import ConnectError, ConnectTimeout, HTTPError, ProxyError
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import LocalEntryNotFoundError, OfflineModeIsEnabled

    found: list[Path] = []
    try:
        for name in _FILES:
            found.append(Path(hf_hub_download(_SET, name, repo_type="dataset", revision=_REVISION)))
    except (OSError, HTTPError, RuntimeError) as error:
        hidden = isinstance(error, LocalEntryNotFoundError) and error.__cause__
        cause = hidden or error
        status = getattr(getattr(cause, "response", None), "status_code", None)
        reason = f"HTTP status {status}" if status else f"{type(cause).__name__}: {cause}"
        unreached = ConnectError | ConnectTimeout | ProxyError | OfflineModeIsEnabled
        offline = isinstance(cause, unreached) and not _is_from_tls(cause)
        if not found and (offline or (hidden and status == 403)):
            raise NoNetwork(f"huggingface.co cannot be reached ({reason})") from None
        raise HighlightsError(
            f"The download of {_SET} from huggingface.co failed ({reason}). "
            "Run again, or give DATA=folder or DATA=sample."
        ) from None
    return found


def _is_from_tls(error: BaseException | None) -> bool:
    """Something answered, but could not prove that it is the hub."""
    while error is not None and not isinstance(error, ssl.SSLError):
        error = error.__cause__ or error.__context__
    return error is not None
