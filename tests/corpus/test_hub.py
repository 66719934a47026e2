"""The real hub client against a server of our own, with the hub's layout."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest
from huggingface_hub import constants

from paper_repro.core.errors import HighlightsError
from paper_repro.corpus import cnn
from paper_repro.corpus.hub import NoNetwork, hub_sources

LISTED = cnn.listed_stories(limit=2)
HOME = "/datasets/abisee/cnn_dailymail/resolve/"


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        answer, (revision, _, name) = self.server.answer, self.path[len(HOME) :].partition("/")
        if answer == "reset":
            return b""
        ids = ["daily-mail", *(entry.id for entry in reversed(LISTED) if "00001-of" in name)]
        rows = {"article": f"It is in {name}.", "highlights": "Dam fails .", "id": ids}
        content = pd.DataFrame(rows).to_parquet()
        known = self.path.startswith(HOME) and name.startswith("3.0.0/")
        self.send_response((200 if answer == "cut" else answer) if known else 404)
        self.send_header("Content-Length", len(content))
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("X-Repo-Commit", revision)
        self.end_headers()
        return content[:100] if answer == "cut" else content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())


def point_at(monkeypatch, address):
    template = address + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        point_at(monkeypatch, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr("time.sleep", lambda _: None)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_download_that_broke_is_taken_up_and_gives_the_listed_stories(server):
    server.answer = "cut"
    with pytest.raises(HighlightsError, match="failed .*closed"):
        hub_sources()
    server.answer = 200
    stories = cnn.select(hub_sources(), LISTED).values()
    assert [story.id for story in stories] == [entry.id for entry in LISTED]
    assert all("train-00001" in story.article for story in stories)


@pytest.mark.parametrize("answer", [401, 404, 429, "reset"])
def test_a_refusal_is_an_error(server, answer):
    server.answer = answer
    cause = "disconnected" if answer == "reset" else f"status {answer}"
    with pytest.raises(HighlightsError, match=f"failed .*{cause}"):
        hub_sources()


def test_a_tls_failure_is_not_being_offline(server, monkeypatch):
    monkeypatch.setattr(Hub, "handle", lambda self: self.request.sendall(self.request.recv(9999)))
    point_at(monkeypatch, f"https://127.0.0.1:{server.server_port}")
    with pytest.raises(HighlightsError, match="failed .*SSL"):
        hub_sources()


def test_only_a_firewall_or_no_connection_gives_the_sample(server):
    server.answer = 403
    with pytest.raises(NoNetwork, match="403"):
        hub_sources()
    server.shutdown()
    server.server_close()
    with pytest.raises(NoNetwork, match="ConnectError"):
        hub_sources()
