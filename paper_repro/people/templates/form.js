"use strict";
const byId = (id) => document.getElementById(id);
const form = JSON.parse(byId("data").textContent);
const total = form.pages.reduce((sum, page) => sum + page.questions.length, 0);
const state = { version: 1, page: 0, person: form.person || "", answers: {} };

function withStorage(action) {
  try {
    action();
  } catch {
    byId("notice").textContent = "This browser keeps nothing: save before you close the page.";
  }
}

const recall = () => withStorage(() => Object.assign(state, JSON.parse(localStorage.getItem(form.name))));

function change(edit) {
  const page = state.page;
  recall(); // The form may be open in another tab too.
  state.page = page;
  edit();
  withStorage(() => localStorage.setItem(form.name, JSON.stringify(state)));
  const done = Object.keys(state.answers).length;
  Object.assign(byId("progress"), { max: total, value: done });
  byId("count").textContent = `${done} of ${total} answered`;
}

function add(parent, tag, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

function addQuestion(parent, question, key) {
  const group = add(parent, "fieldset");
  add(group, "legend", question.text);
  question.options.forEach((name, index) => {
    const label = add(group, "label");
    const value = index + 1;
    const input = Object.assign(add(label, "input"), { type: "radio", name: key, value });
    input.checked = state.answers[key] === value;
    input.onchange = () => change(() => (state.answers[key] = value));
    label.append(` ${value} ${name}`);
  });
}

function show(number) {
  if (number < 0 || number >= form.pages.length) return;
  change(() => (state.page = number));
  const page = form.pages[number], article = byId("article"), aside = byId("aside");
  article.replaceChildren();
  aside.replaceChildren();
  add(article, "h2", page.title || "Article");
  page.paragraphs.forEach((text) => add(article, "p", text));
  add(aside, "h2", "Highlights");
  const list = add(aside, "ul");
  page.highlights.forEach((text) => add(list, "li", text));
  const home = page.paragraphs.length ? aside : article;
  page.questions.forEach((question, index) => addQuestion(home, question, `${number}-${index}`));
  byId("place").textContent = `Story ${number + 1} of ${form.pages.length}`;
  byId("previous").disabled = number === 0;
  byId("next").disabled = number === form.pages.length - 1;
  window.scrollTo(0, 0);
  const open = home.querySelector("fieldset:not(:has(:checked)) input");
  (open || home.querySelector(":checked")).focus({ preventScroll: true });
}

function save() {
  change(() => {});
  const person = state.person.trim();
  if (!person) {
    byId("notice").textContent = "Please type your name first.";
    byId("person").focus();
    return;
  }
  // A spreadsheet would run a cell that starts like a formula.
  const cell = (value) => `"${String(value).replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const rows = form.pages.flatMap((page, number) =>
    page.questions.map((question, index) =>
      [form.format, person, ...question.cells, state.answers[`${number}-${index}`] ?? ""]));
  const text = [["format", ...form.columns], ...rows].map((row) => row.map(cell).join(",")).join("\r\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text, "\r\n"], { type: "text/csv" }));
  link.download = `${form.format.split("-")[0]}-${person.replace(/[^\p{L}\p{N}]+/gu, "-")}.csv`;
  link.click();
  byId("notice").textContent = "";
}

document.onkeydown = (event) => {
  if (event.target.id === "person" || event.ctrlKey || event.metaKey || event.altKey) return;
  const turn = { n: 1, p: -1 }[event.key.toLowerCase()];
  if (turn) return show(state.page + turn);
  const group = event.target.closest("fieldset");
  const input = /^[1-9]$/.test(event.key) && group?.querySelector(`input[value="${event.key}"]`);
  if (!input) return;
  input.click();
  const next = group.nextElementSibling;
  const onward = byId(byId("next").disabled ? "save" : "next");
  (next ? next.querySelector(":checked") || next.querySelector("input") : onward).focus();
};
byId("previous").onclick = () => show(state.page - 1);
byId("next").onclick = () => show(state.page + 1);
byId("save").onclick = save;
recall();
show(state.page);
if (!form.person) {
  byId("person").value = state.person;
  byId("person").oninput = (event) => change(() => (state.person = event.target.value));
  if (!state.person) byId("person").focus();
}
