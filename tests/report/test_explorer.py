import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT
from playwright.sync_api import expect

from paper_repro.report import explorer

pytestmark = pytest.mark.spacy


def test_systems_stand_side_by_side_under_one_limit():
    widget = explorer.Explorer()
    assert widget.view.value.count("ROUGE-1") == 3 and widget.tree.value
    widget.systems["sentence"].value = True
    widget.count.value = 1
    assert widget.view.value.count("<li ") == widget.view.value.count("(sentence ") == 4
    widget.controls["topic_words"].value = 10
    assert "(dropped)" in widget.view.value


def test_faults_get_a_message_and_a_pasted_article_is_kept():
    widget = explorer.Explorer()
    widget.controls["max_tokens"].value = 5
    assert "below the shortest" in widget.scores.value and widget.tree.layout.display == "none"
    widget.controls["max_tokens"].value = 28
    widget.article.value = " "
    assert "empty" in widget.scores.value and not widget.view.value
    widget.article.value = "The old dam in Ohio failed on Monday after a week of heavy rain."
    assert "Ohio" in widget.view.value and "ferry" not in widget.view.value
    widget.story.index = 0
    assert "ferry" in widget.view.value and "Ohio" in widget.article.value
    assert widget.tree.layout.display is None


@pytest.fixture
def lab(tmp_path):
    shutil.copy(ROOT / "notebooks" / "explore.ipynb", tmp_path)
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR")
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
        "--expose-app-in-browser",
    ]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    environment = os.environ | dict.fromkeys(homes, str(tmp_path / ".jupyter"))
    server = subprocess.Popen(
        command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True
    )
    found = (re.search(r"(http://127.0.0.1:\d+/lab)(\?token=\w+)", line) for line in server.stderr)
    yield "{}/tree/explore.ipynb{}".format(*next(filter(None, found)).groups())
    server.terminate()
    server.communicate()


def test_the_explorer_in_a_browser(page, lab):
    page.set_viewport_size({"width": 1200, "height": 1900})
    page.goto(lab)
    page.get_by_text(re.compile(r"\| Idle")).wait_for(timeout=90_000)
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    lines = page.locator(".widget-html .system", has_text="ILP phrase").locator("li")
    expect(lines.nth(1)).to_be_visible(timeout=90_000)
    readout = page.locator(".widget-slider", has_text="Highlights (1h)").locator(".widget-readout")
    readout.fill("1")
    readout.press("Enter")
    expect(lines).to_have_count(1, timeout=30_000)
    page.locator("textarea[placeholder^='Or paste']").fill(
        "<p>A &lt;b&gt;bold&lt;/b&gt; plan costs $5 or $6 a day in Ohio.</p>"
    )
    page.keyboard.press("Tab")
    expect(lines.first).to_contain_text("<b>bold</b> plan costs $5 or $6", timeout=30_000)
