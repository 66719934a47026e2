"""The forms in real browsers. The answers are made up, and stay here."""

import shutil

import pytest
from playwright.sync_api import expect

from paper_repro.corpus.sample import sample_records
from paper_repro.reading.cleaning import clean
from paper_repro.study.people.forms import annotation_form, rating_form
from paper_repro.study.people.rating import Item

STORIES = [clean(record) for record in sample_records()[:2]]


def start(page, name=None):
    if name:
        page.fill("#person", name)
        page.keyboard.press("Enter")


def saved(page):
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_download() as download:
        page.click("#save")
    return download.value


def fill(page, form, answers, folder, name=None):
    """By keyboard, with a reload halfway."""
    page = page.context.new_page()
    page.goto(form.as_uri())
    start(page, name)
    for number, answer in enumerate(answers, 1):
        page.keyboard.press(str(answer))
        if page.evaluate("document.activeElement.id") == "end" and number < len(answers):
            page.keyboard.press("Enter")
        if number == len(answers) // 2:
            page.reload()
            start(page, name)
        assert page.inner_text("#count").startswith(f"{number} of")
    download = saved(page)
    download.save_as(folder / download.suggested_filename)


def chosen(page):
    return page.eval_on_selector_all(
        "fieldset", "all => all.map(f => f.querySelector(':checked')?.value)"
    )


@pytest.fixture
def rating(page, tmp_path):
    shown = [(story, Item(story.id, "phrase", ("A line",))) for story in STORIES]
    (tmp_path / "form.html").write_text(rating_form("rater-01", shown))
    page.goto((tmp_path / "form.html").as_uri())
    return page


def test_scrolling_keys_and_unseen_questions_record_nothing(rating):
    rating.locator("input[value='7']").first.click()
    rating.locator("fieldset").first.click(position={"x": 20, "y": 5})
    for key in ("ArrowDown", "ArrowRight", "Space", "Tab", "ArrowDown", "Space"):
        rating.keyboard.press(key)
    assert chosen(rating) == ["7", None, None]
    rating.set_viewport_size({"width": 360, "height": 400})
    rating.reload()
    rating.evaluate("window.scrollTo(0, 0)")
    rating.keyboard.press("3")
    assert chosen(rating) == ["7", None, None] and "off the screen" in rating.inner_text("#notice")


def test_a_click_moves_on_and_an_answer_can_be_cleared(rating):
    rating.locator("label").nth(6).click()
    rating.keyboard.press("2")
    assert chosen(rating) == ["7", "2", None]
    rating.get_by_role("button", name="Clear").first.click()
    rating.keyboard.press("Tab")
    rating.keyboard.press("Delete")
    assert chosen(rating) == [None] * 3 and rating.inner_text("#count").startswith("0 of")


def test_two_tabs_show_what_is_saved_and_an_unfinished_form_warns(rating):
    other, said = rating.context.new_page(), []
    other.goto(rating.url)
    other.keyboard.press("5")
    expect(rating.locator("input[value='5']").first).to_be_checked()
    rating.on("dialog", lambda dialog: said.append(dialog.message))
    assert saved(rating).path().read_text().count('"5"') == 1
    assert said == ["5 of 6 questions have no answer. Save anyway?"]


def test_a_second_annotator_starts_afresh_and_old_answers_are_kept(page, tmp_path):
    (tmp_path / "form.html").write_text(annotation_form(STORIES))
    page.goto((tmp_path / "form.html").as_uri())
    old = '{"version": 1, "page": 0, "person": "Ann Lee", "answers": {"0-0": 3}}'
    page.evaluate("old => localStorage.setItem(form.name, old)", old)
    page.reload()
    expect(page.locator("#save")).to_be_hidden()
    start(page, "Bo")
    assert chosen(page)[0] is None
    page.keyboard.press("1")
    start(page, "ann\xa0lee")
    assert chosen(page)[0] == "3"


def test_a_name_that_is_being_changed_owns_no_answer(page, tmp_path):
    (tmp_path / "form.html").write_text(annotation_form(STORIES))
    page.goto((tmp_path / "form.html").as_uri())
    start(page, "Ann")
    page.keyboard.press("1")
    page.fill("#person", "Bo")
    expect(page.locator("fieldset").first).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("3")
    start(page, "Ann")
    assert chosen(page)[:2] == ["1", None]


def test_space_never_turns_the_page(rating):
    for key in ("1", "2", "3", "Space"):
        rating.keyboard.press(key)
    assert rating.inner_text("#place") == "Story 1 of 2"
    rating.keyboard.press("Enter")
    rating.click("#previous")
    rating.keyboard.press("Space")
    assert rating.inner_text("#place") == "Story 1 of 2" and chosen(rating) == ["1", "2", "3"]


@pytest.fixture
def firefox(tmp_path):
    """Playwright drives only its own build, so this is Mozilla's driver."""
    from marionette_driver.marionette import Marionette

    if not (program := shutil.which("firefox-esr")):
        pytest.skip("Firefox. Get it: apt-get install firefox-esr")
    prefs = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    log = str(tmp_path / "log")
    browser = Marionette(bin=program, headless=True, prefs=prefs, gecko_log=log)
    browser.start_session({"unhandledPromptBehavior": "ignore"})
    browser.set_window_rect(width=1200, height=1100)
    yield browser
    browser.cleanup()


def test_a_form_in_firefox(firefox, tmp_path):
    from marionette_driver import Wait
    from marionette_driver.keys import Keys

    def press(*keys):
        actions = firefox.actions.sequence("key", "keyboard")
        for key in keys:
            actions.key_down(key).key_up(key)
        actions.perform()

    shown = [(STORIES[0], Item(STORIES[0].id, "phrase", ("A line",)))]
    (tmp_path / "form.html").write_text(rating_form("rater-01", shown))
    firefox.navigate((tmp_path / "form.html").as_uri())
    firefox.find_element("css selector", "input[value='7']").click()
    press("2", Keys.ARROW_DOWN, Keys.SPACE)
    firefox.refresh()
    assert firefox.find_element("id", "count").text.startswith("2 of 3")
    firefox.find_elements("css selector", "input[value='4']")[2].click()
    firefox.find_element("id", "save").click()
    file = tmp_path / "ratings-rater-01.csv"
    rows = Wait(firefox, 30).until(lambda _: file.exists() and file.read_text().split()[1:])
    assert [row[-2] for row in rows] == ["7", "2", "4"]
