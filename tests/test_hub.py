"""The real hub client against a server of our own."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants

from paper_repro.corpus.hub import NoNetwork, hub_sources
from paper_repro.errors import HighlightsError


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if self.server.answer == "reset":
            return
        self.send_response(200 if self.server.answer == "cut" else self.server.answer)
        for header in {"Content-Length": 100, "ETag": '"e"', "X-Repo-Commit": "c" * 40}.items():
            self.send_header(*header)
        self.end_headers()

    do_GET = do_HEAD


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        address = f"http://127.0.0.1:{server.server_port}/{{repo_id}}/{{revision}}/{{filename}}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr("time.sleep", lambda _: None)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(401, "status 401"), (404, "status 404"), ("reset", "disconnected"), ("cut", "closed")],
)
def test_a_refused_or_cut_download_is_an_error(server, answer, cause):
    server.answer = answer
    with pytest.raises(HighlightsError, match=f"failed .*{cause}"):
        hub_sources()


def test_only_a_firewall_or_no_connection_gives_the_sample(server):
    server.answer = 403
    with pytest.raises(NoNetwork, match="403"):
        hub_sources()
    server.shutdown()
    server.server_close()
    with pytest.raises(NoNetwork, match="ConnectError"):
        hub_sources()
