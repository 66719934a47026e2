import os
import shutil
import subprocess
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings
from written import WrittenParser

from paper_repro.corpus.sample import sample_records
from paper_repro.tool.engine import shared_parser

ROOT = Path(__file__).parents[1]
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process builds the sample run, once, while the other takes the rest."""
    for item in items:
        if "sample_run" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("make"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("spacy") and not find_spec("en_core_web_sm"):
        pytest.skip(
            "spaCy's English model. Get it: .venv/bin/python -m spacy download en_core_web_sm"
        )


def pytest_terminal_summary(terminalreporter):
    skipped = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in skipped.items():
        terminalreporter.line(f"{count} skipped for want of {reason.removeprefix('Skipped: ')}")


@pytest.fixture(scope="session")
def written():
    return WrittenParser()


@pytest.fixture(scope="session")
def article():
    record = sample_records()[0]
    return f"{record.title}\n\n{record.article}"


@pytest.fixture(scope="session")
def stanford():
    return shared_parser("stanford")


@pytest.fixture(scope="session")
def make():
    """Runs make as a user would, whatever make variables this test run was given."""
    inherited = ("MAKEFLAGS", "MAKELEVEL", "MFLAGS", "DATA", "CORPUS", "PARSER", "PARAMS", "LIMIT")
    inherited += ("JOBS", "RESULTS", "LABELS", "RATINGS", "SYSTEMS", "REPARSE")
    clean = {name: value for name, value in os.environ.items() if name not in inherited}
    latest = ROOT / "runs" / "latest"
    before = latest.readlink() if latest.is_symlink() else None

    def run(*arguments, check=True):
        done = subprocess.run(
            ["make", *arguments], cwd=ROOT, env=clean, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stderr[-3000:]
        return done

    yield run
    latest.unlink(missing_ok=True)
    if before:
        latest.symlink_to(before)


@pytest.fixture(scope="session")
def sample_run(make, tmp_path_factory):
    """Every notebook on the sample, through the real parser and the real solver."""
    folder = tmp_path_factory.mktemp("runs") / "a folder with $paces"
    make("reproduce", "DATA=sample", f"RESULTS={folder}")
    return folder


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium. Get it: apt-get install chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_context(viewport={"width": 1100, "height": 800}).new_page()
        browser.close()
