"""Mistakes and failures around a batch leave what the user has."""

import json
import os
import signal
import subprocess
import time

import pytest
from filelock import FileLock
from test_tool import HIGHLIGHTS, command

from paper_repro.core.errors import SetupError
from paper_repro.core.files import replacing_folder, write_text
from paper_repro.core.story import Record
from paper_repro.tool import batch

STORIES = {
    name: f"The dam at {name}ton failed on Monday. Two towns were flooded." for name in "ABC"
}


def write(path, names):
    path.write_text("".join(json.dumps({"article": STORIES[name]}) + "\n" for name in names))
    return path


@pytest.fixture
def finished(tmp_path):
    """The arguments of a run that has ended, and its output. The test may not change that."""
    given, output = write(tmp_path / "in.jsonl", "AB"), tmp_path / "out.jsonl"
    arguments = [given, "--system=lead", "--output", output]
    assert command(*arguments)[0] == 0
    before = output.read_bytes()
    yield arguments, output
    assert output.read_bytes() == before


def test_the_output_as_standard_input(finished):
    with finished[1].open() as stream:
        status, _, said = command(*finished[0][1:], given=None, stdin=stream)
    assert status == 1 and "among the input" in said


def test_resuming_on_other_stories_without_ids(finished):
    write(finished[0][0], "CBA")
    status, _, said = command(*finished[0], "--resume")
    assert status == 1 and "other input" in said


def test_a_second_run_on_one_output(finished):
    with FileLock(finished[1].with_name(".out.jsonl.lock")):
        status, _, said = command(*finished[0])
    assert status == 1 and "another run" in said


def test_a_mistyped_field(finished):
    status, _, said = command(*finished[0], "--text-field=bdy")
    assert status == 1 and "Its fields: article" in said


def test_a_resumed_run_keeps_its_system_when_the_default_has_changed(finished):
    assert command(finished[0][0], "--output", finished[1], "--resume")[0] == 0


def test_a_finished_output_outlasts_a_killed_rerun_which_then_resumes(tmp_path):
    given, output = write(tmp_path / "in.jsonl", "AB"), tmp_path / "out.jsonl"
    arguments = [given, "--system=lead", "--output", output]
    command(*arguments)
    output.chmod(0o600)
    before, partial = output.read_bytes(), tmp_path / "out.jsonl.partial"
    write(given, "CBA" * 500)
    process = subprocess.Popen([HIGHLIGHTS, *arguments])
    while process.poll() is None and not (partial.exists() and partial.stat().st_size):
        time.sleep(0.005)
    process.kill()
    assert process.wait() == -signal.SIGKILL and output.read_bytes() == before
    for _ in range(2):
        assert command(*arguments, "--resume")[0] == 0 and not partial.exists()
        assert output.read_text() == command(*arguments[:2], "--format=jsonl")[1]
    assert output.stat().st_mode & 0o777 == 0o600


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    write_text(tmp_path / "models" / "a", "old")
    with pytest.raises(KeyboardInterrupt), replacing_folder(tmp_path / "models") as new:
        write_text(new / "a", "new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.glob("*/*")] == ["old"]


def test_a_crash_with_one_job_costs_one_story(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, paper_repro.tool.batch as b\n"
        "real = b.summarise\n"
        "b.summarise = lambda r, s: os._exit(1) if 'Bton' in r.article else real(r, s)\n"
    )
    given, env = write(tmp_path / "in.jsonl", "ABC"), os.environ | {"PYTHONPATH": str(tmp_path)}
    status, out, _ = command(given, "--system=lead", "--format=jsonl", env=env)
    assert status == 1
    assert ["error" in json.loads(row) for row in out.splitlines()] == [False, True, False]


def test_sigterm_leaves_no_temporary_file(tmp_path):
    given, folder = write(tmp_path / "in.jsonl", "ABC" * 20_000), tmp_path / "out"
    process = subprocess.Popen([HIGHLIGHTS, given, "--system=lead", "--output", folder / "a.html"])
    while process.poll() is None and not list(folder.glob("*")):
        time.sleep(0.01)
    process.terminate()
    assert process.wait() == 128 + signal.SIGTERM and not list(folder.glob("*"))


def test_a_cache_folder_that_cannot_be_made_gives_one_message(tmp_path):
    given = write(tmp_path / "in.jsonl", "ABC")
    env = os.environ | {"STORY_HIGHLIGHTS_CACHE": str(given / "cache")}
    status, _, said = command(given, "--parser=stanford", env=env)
    assert status == 1 and said.count("\n") == 1 and "cannot be made" in said


@pytest.fixture
def cluster(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(batch, "_WORKER_SECONDS", 1)
    monkeypatch.setattr(batch, "_CONNECT_SECONDS", 2)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=1, **options) as made:
        yield made


def on(cluster):
    def job(item):
        time.sleep(0.2)
        return item.id

    items, address = [Record(str(n), "") for n in range(100)], cluster.scheduler_address
    return batch.run_batch(items, job, lambda: batch.dask_pool(address))


@pytest.mark.parametrize(("lost", "cause"), [("worker", "no workers"), ("scheduler", "went away")])
def test_a_cluster_that_goes_away_is_an_error(cluster, lost, cause):
    results = on(cluster)
    assert next(results) == "0"
    cluster.scale(0) if lost == "worker" else cluster.close()
    with pytest.raises(SetupError, match=f"{cause}.*--resume"):
        list(results)


@pytest.mark.parametrize("lacking", ["scheduler", "worker"])
def test_a_cluster_without_the_package_is_named(cluster, monkeypatch, lacking):
    here = os.getpid()  # The scheduler runs in this process, and the worker in another.
    monkeypatch.setattr(
        batch, "find_spec", lambda _: (os.getpid() == here) != (lacking == "scheduler") or None
    )
    with pytest.raises(SetupError, match=f"The {lacking} .*lacks this package"):
        next(on(cluster))
