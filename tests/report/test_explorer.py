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


def lines(widget):
    sections = re.findall(r'class="system".*?</section>', widget.view.value, re.S)
    return [each.count("<li>") for each in sections]


def test_each_system_obeys_its_own_controls():
    widget = explorer.Explorer()
    assert widget.view.value.count("ROUGE-1") == 3 and "SAMPLE highlights" in widget.view.value
    widget.systems["sentence"].value = True
    widget.controls["baseline_sentences"].value = 2
    widget.controls["max_highlights"].value = 1
    widget.count.value = 4
    assert lines(widget) == [2, 2, 1, 4] and "(dropped)" in widget.view.value
    widget.controls["total_tokens"].value = 20
    assert int(re.search(r"(\d+) tokens as the ILP", widget.view.value)[1]) <= 20


def test_stories_are_sorted_by_where_two_systems_differ():
    widget = explorer.Explorer()
    widget.sort.click()
    gaps = [float(label.split()[0]) for label, _ in widget.story.options[:-1]]
    assert gaps == sorted(gaps, key=abs, reverse=True) and len(gaps) == 10
    lead, phrase, _ = map(float, re.findall(r"ROUGE-1 F ([\d.]+\d)", widget.view.value))
    assert phrase - lead == pytest.approx(gaps[0], abs=0.002)
    widget.pair[1].value = "sentence"
    assert not widget.story.options[0][0].startswith(("+", "-"))
    widget.sort.click()
    assert widget.systems["sentence"].value


def test_faults_get_a_message_and_a_pasted_article_is_kept():
    widget, said = explorer.Explorer(), []
    widget.controls["max_tokens"].value = 5
    assert "max_tokens = 5 is below" in widget.view.value
    widget.controls["max_tokens"].value = 28
    widget.article.value = " "
    assert "empty" in widget.status.value and not widget.view.value
    widget.status.observe(lambda change: said.append(change.new), "value")
    widget.article.value = "The old dam in Ohio failed on Monday after a week of heavy rain."
    assert "Ohio" in widget.view.value and "ferry" not in widget.view.value
    assert "Working" in said[0] and not said[-1]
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
