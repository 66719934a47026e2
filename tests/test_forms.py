"""The forms in real browsers. The answers are made up, and stay here."""

import pytest
from playwright.sync_api import expect

from paper_repro.corpus.cleaning import clean
from paper_repro.corpus.sample import sample_records
from paper_repro.people.forms import annotation_form, rating_form
from paper_repro.people.rating import Item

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
        if page.evaluate("document.activeElement.id") == "next":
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
