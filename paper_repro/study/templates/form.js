"use strict";
const byId = (id) => document.getElementById(id);
const form = JSON.parse(byId("data").textContent);
const total = form.pages.reduce((sum, page) => sum + page.questions.length, 0);
const tell = (text) => (byId("notice").textContent = text);
const tidy = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ");
// Answers are kept by person, because people share browsers.
let stored = { version: 2, people: [] };
let person = form.person || "";
let place = 0;

function withStorage(action) {
  try {
    action();
  } catch {
    tell("This browser keeps nothing: save before you close the page.");
  }
}

function recall() {
  withStorage(() => {
    stored = JSON.parse(localStorage.getItem(form.name)) || stored;
    if (stored.version === 1) {
      const { person: name, page, answers } = stored;
      stored = { version: 2, people: [{ name: tidy(name), page, answers }] };
    }
  });
}

function own() {
  const known = (name) => stored.people.find((each) => each.name.toLowerCase() === name.toLowerCase());
  return known(person) || known("") || { name: person, page: 0, answers: {} };
}

function change(edit) {
  recall(); // The form may be open in another tab too.
  const mine = Object.assign(own(), { name: person, page: place });
  if (!stored.people.includes(mine)) stored.people.push(mine);
  edit(mine.answers);
  withStorage(() => localStorage.setItem(form.name, JSON.stringify(stored)));
  paint();
}

function paint() {
  const { answers } = own(), done = Object.keys(answers).length;
  for (const input of document.querySelectorAll("fieldset input")) {
    input.checked = answers[input.name] === Number(input.value);
  }
  Object.assign(byId("progress"), { max: total, value: done });
  byId("count").textContent = `${done} of ${total} answered${form.person ? "" : ` by ${person}`}`;
}

function add(parent, tag, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

// The question takes the focus, and never its buttons: there an arrow key or Space would answer.
function addQuestion(parent, question, key) {
  const group = Object.assign(add(parent, "fieldset"), { tabIndex: 0 });
  const hold = () => group.focus({ preventScroll: true });
  add(group, "legend", question.text);
  question.options.forEach((name, index) => {
    const label = add(group, "label"), value = index + 1;
    const input = Object.assign(add(label, "input"), { type: "radio", name: key, value, tabIndex: -1 });
    input.onfocus = hold;
    input.onclick = () => {
      change((answers) => (answers[key] = value));
      group.nextElementSibling.focus({ preventScroll: true });
    };
    label.append(` ${value} ${name}`);
  });
  const clear = Object.assign(add(group, "button", "Clear"), { tabIndex: -1, onfocus: hold });
  clear.onclick = () => change((answers) => delete answers[key]);
}

function show(number) {
  if (number < 0 || number >= form.pages.length) return;
  const page = form.pages[(place = number)], article = byId("article"), aside = byId("aside");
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
  // After the last question the focus rests here. On a button, Space would press it.
  const last = byId("next").disabled;
  const end = add(home, "p", last ? "Press Enter to save." : "Press Enter for the next story.");
  Object.assign(end, { id: "end", tabIndex: -1 });
  end.onkeydown = (event) => event.key === "Enter" && !event.repeat && byId(last ? "save" : "next").click();
  change(() => {});
  window.scrollTo(0, 0);
  (home.querySelector("fieldset:not(:has(:checked))") || end).focus({ preventScroll: true });
}

function start() {
  person = form.person || tidy(byId("person").value);
  byId("work").hidden = !person;
  recall();
  if (person) show(own().page);
}

function save() {
  change(() => {});
  const { answers } = own(), left = total - Object.keys(answers).length;
  if (left && !confirm(`${left} of ${total} questions have no answer. Save anyway?`)) return;
  // A spreadsheet would run a cell that starts like a formula.
  const cell = (value) => `"${String(value).replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const rows = form.pages.flatMap((page, number) =>
    page.questions.map((question, index) =>
      [form.format, person, ...question.cells, answers[`${number}-${index}`] ?? ""]));
  const text = [["format", ...form.columns], ...rows].map((row) => row.map(cell).join(",")).join("\r\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text, "\r\n"], { type: "text/csv" }));
  link.download = `${form.format.split("-")[0]}-${person.replace(/[^\p{L}\p{N}]+/gu, "-")}.csv`;
  link.click();
}

function isOnScreen(group) {
  const { left, top, height } = group.querySelector("input").getBoundingClientRect();
  return group.contains(document.elementFromPoint(left + 2, top + height / 2));
}

document.onkeydown = (event) => {
  if (!person || event.target.id === "person" || event.ctrlKey || event.metaKey || event.altKey) return;
  const turn = { n: 1, p: -1 }[event.key.toLowerCase()];
  if (turn) return show(place + turn);
  const group = event.target.closest("fieldset"), clears = ["Backspace", "Delete"].includes(event.key);
  const choice = clears ? "button" : /^[1-9]$/.test(event.key) && `input[value="${event.key}"]`;
  const target = choice && !event.repeat && group?.querySelector(choice);
  if (!target) return;
  const seen = isOnScreen(group);
  tell(seen ? "" : "That question was off the screen, so nothing was recorded.");
  if (seen) target.click();
  document.activeElement.closest("fieldset")?.scrollIntoView({ block: "nearest" });
};
window.onstorage = () => person && (recall(), paint());
byId("previous").onclick = () => show(place - 1);
byId("next").onclick = () => show(place + 1);
byId("save").onclick = save;
if (form.person) start();
else {
  // Nobody sees earlier answers until they have said who they are.
  recall();
  const names = stored.people.filter((each) => each.name && Object.keys(each.answers).length);
  byId("known").textContent = names.length ? `This browser has answers by: ${names.map((each) => each.name).join(", ")}.` : "";
  byId("who").onsubmit = (event) => (event.preventDefault(), start());
  // While the name is being changed, no answer has an owner.
  byId("person").oninput = () => ((person = ""), (byId("work").hidden = true));
  byId("person").focus();
}
