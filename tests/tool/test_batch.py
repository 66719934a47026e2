import json
import os
import re
import resource
import signal
import socket
import subprocess
import time
from functools import partial

import pytest
from test_tool import HIGHLIGHTS, command

from paper_repro import highlight
from paper_repro.core import solver
from paper_repro.core.story import Record
from paper_repro.corpus.sample import sample_records
from paper_repro.reading.fields import Failure
from paper_repro.tool.batch import local_pool, run_batch
from paper_repro.tool.formats import Written

pytestmark = pytest.mark.spacy


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """A file of stories with one bad line, and what one process makes of it."""
    rows = [
        json.dumps({"id": f"{r.id}-{n}", "article": r.article})
        for n in range(4)
        for r in sample_records()
    ]
    path = tmp_path_factory.mktemp("archive") / "in.jsonl"
    path.write_text("\n".join([*rows[:5], "{broken", *rows[5:]]))
    status, out, _ = command(path, "--format", "jsonl")
    assert status == 1 and out.count('"error"') == 1 and out.count("\n") == len(rows) + 1
    return path, out


def start_and_wait_for_lines(output, *arguments):
    process = subprocess.Popen(
        [HIGHLIGHTS, *arguments, "--output", output], stderr=subprocess.DEVNULL
    )
    while process.poll() is None and not (
        output.exists() and output.read_bytes().count(b"\n") > 10
    ):
        time.sleep(0.01)
    return process


def test_killed_and_resumed_with_two_jobs(archive, tmp_path):
    (path, expected), output = archive, tmp_path / "out.jsonl"
    process = start_and_wait_for_lines(output, path, "--jobs", "2")
    process.kill()
    assert process.wait() == -signal.SIGKILL
    with output.open("a") as stream:
        stream.write('{"id": "half a li')
    assert "other settings: count" in command(path, "--output", output, "--resume", "--count", 2)[2]
    assert command(path, "--output", output, "--resume", "--jobs", 2)[0] == 1
    assert output.read_text() == expected
    other = b'{"id": "other", "article": "The dam failed."}'
    assert "other input" in command("--output", output, "--resume", given=other)[2]
    assert output.read_text() == expected


def test_a_dask_cluster_gives_the_same_bytes_when_a_worker_and_the_run_are_killed(
    archive, tmp_path
):
    from distributed import Client, LocalCluster

    (path, expected), output = archive, tmp_path / "out.jsonl"
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        arguments = [path, "--scheduler", cluster.scheduler_address]
        process = start_and_wait_for_lines(output, *arguments)
        os.kill(min(client.run(os.getpid).values()), signal.SIGKILL)
        assert process.wait() == 1 and output.read_text() == expected
        output.unlink()
        process = start_and_wait_for_lines(output, *arguments)
        process.kill()
        assert process.wait() == -signal.SIGKILL
        command(*arguments, "--output", output, "--resume")
    assert output.read_text() == expected


def test_an_unreachable_scheduler(archive):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        status, out, error = command(
            archive[0], "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}"
        )
    assert (status, out) == (1, "") and "No Dask scheduler answers" in error


def die_on_poison(item):
    if isinstance(item, Failure):
        return Written(f"lost {item.id}", [], True)
    if item.article == "poison":
        os._exit(1)
    return Written(item.id, [])


def test_a_story_that_kills_its_worker_costs_only_itself():
    items = [Record(str(number), "poison" if number == 3 else "") for number in range(8)]
    results = run_batch(items, die_on_poison, partial(local_pool, 2))
    assert [result.text for result in results] == ["0", "1", "2", "lost 3", "4", "5", "6", "7"]


def test_a_full_disk_leaves_whole_lines(archive, tmp_path):
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (5000, 5000))
    output = tmp_path / "out.jsonl"
    status, _, error = command(archive[0], "--output", output, preexec_fn=limit)
    assert status == 1 and "File too large" in error
    assert output.read_text().endswith("\n") and archive[1].startswith(output.read_text())


def test_a_closed_pipe_ends_quietly(archive):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([HIGHLIGHTS, archive[0], "--system", "lead"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("system", ["phrase", "coverage", "briefing"])
def test_the_solvers_limit_gives_a_warning(monkeypatch, article, system):
    monkeypatch.setattr(solver, "NODE_LIMIT", 0)
    lines = highlight(article, system=system)
    assert re.search(
        "solver stopped at its limit|leading sentences|opening", " ".join(lines.warnings)
    )
    assert all(line.sentence in article for line in lines) and len(lines) > 0
    monkeypatch.undo()
    assert not highlight(article, system=system).warnings
