// Entering scores by keyboard alone: table, score, score, with Enter after each.
//
// A finished entry leaves the form at once and waits its turn in a list, so that the typist never
// waits for the network. It stays there, through a reload too, until it is stored or dropped.

import { store } from "./storage.js";

const RETRY_SECONDS = 3;
const form = document.getElementById("entry");
const list = document.getElementById("entries");
const live = () => document.getElementById("live");
const boxes = [...form.querySelectorAll(".field input")];
const [tableBox, ...scoreBoxes] = boxes;
const labels = scoreBoxes.map((box) => box.labels[0].textContent);

const storage = store("sessionStorage");
const key = `desk:${form.dataset.event}`;
const kept = storage.get(key) ?? { typed: [], match: null, entries: [] };
const open = new Map(); // For each item of the list that is not settled, its entry.
let match = kept.match;

function keep() {
  storage.set(key, { typed: boxes.map((box) => box.value), match, entries: [...open.values()] });
}

// The form follows the round until a score is typed. From then on it is for the match that it shows.
function showMatch({ isNewTable = false } = {}) {
  if (isNewTable || !match || !scoreBoxes.some((box) => box.value)) {
    const table = live().querySelector(`[data-table="${Number(tableBox.value)}"]`);
    const names = [...(table?.children ?? [])].map((side) => side.textContent);
    const { round, title } = live().dataset;
    match = { round, title, names, seating: table?.dataset.seating ?? "" };
  }
  form.parentElement.hidden = match.round === "0";
  form.querySelector("h2").textContent = match.title;
  scoreBoxes.forEach((box, side) => {
    box.labels[0].textContent = match.names[side] ?? labels[side];
    box.parentElement.hidden = match.names.length > 0 && side >= match.names.length;
  });
  keep();
}

function focus(box) {
  box.focus();
  box.select();
}

function emptyTheForm() {
  for (const box of boxes) box.value = "";
  showMatch();
  focus(tableBox);
}

let lastInLine = Promise.resolve();

function send(item, entry) {
  open.set(item, entry);
  keep();
  show(item, "sending");
  lastInLine = lastInLine.then(() => deliver(item, entry));
}

function add(entry) {
  const item = document.getElementById("entry-item").content.firstElementChild.cloneNode(true);
  item.querySelector("b").textContent = entry.summary;
  list.append(item);
  send(item, entry);
}

function show(item, state, content) {
  item.dataset.state = state;
  for (const note of item.querySelectorAll("[data-when]")) note.hidden = note.dataset.when !== state;
  item.querySelector("div").replaceChildren(content ?? "");
}

async function post(fields) {
  // From the cookie, because signing in again in another tab changes the token.
  const token = document.cookie.match(/csrftoken=(\w+)/)?.[1];
  const answer = await fetch(form.action, {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: { "X-CSRFToken": token, "Signed-In": "yes" },
    signal: AbortSignal.timeout?.(15000),
  });
  if (!answer.ok) throw new Error(answer.statusText);
  return new DOMParser().parseFromString(await answer.text(), "text/html");
}

async function deliver(item, entry) {
  const page = await post(entry.fields).catch(() => null);
  if (!page) {
    show(item, "retrying");
    await new Promise((resolve) => setTimeout(resolve, 1000 * RETRY_SECONDS));
    return deliver(item, entry);
  }
  const [question, stored] = ["questions", "stored"].map((id) => page.getElementById(id));
  if (question) {
    question.removeAttribute("id");
    question.className = "";
    question.querySelector("h1").remove();
    // The keys that come next are the next table's, so the question does not take them.
    question.querySelector("[autofocus]")?.removeAttribute("autofocus");
    show(item, "asked", question);
  } else if (stored) {
    for (const other of list.querySelectorAll("[data-state=stored]")) other.remove();
    show(item, "stored", stored);
    open.delete(item);
    htmx.trigger(live(), "refresh");
  } else {
    show(item, "refused", page.getElementById("refused"));
    open.delete(item);
  }
  keep();
}

function drop(item) {
  open.delete(item);
  item.remove();
  keep();
  focus(tableBox);
}

const firstAsked = () => list.querySelector("[data-state=asked]");

function takeUpTheFirstQuestion() {
  const reason = firstAsked()?.querySelector("input[required]");
  if (reason) reason.focus();
  else firstAsked()?.querySelector("button").click();
}

form.addEventListener("input", ({ target }) => showMatch({ isNewTable: target === tableBox }));
document.addEventListener("htmx:afterSwap", () => showMatch());

form.addEventListener("keydown", (event) => {
  const shown = boxes.filter((box) => !box.parentElement.hidden);
  const place = shown.indexOf(event.target);
  const isEmpty = !boxes.some((box) => box.value);
  if (event.key === "Escape") {
    const item = firstAsked() ?? list.querySelector("[data-state=refused]");
    if (isEmpty && item) drop(item);
    else emptyTheForm();
  } else if (event.key === "Enter" && place >= 0 && place < shown.length - 1) {
    event.preventDefault();
    if (isEmpty) takeUpTheFirstQuestion();
    else if (event.target.value) focus(shown[place + 1]);
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = boxes.filter((box) => !box.parentElement.hidden);
  const [table, ...scores] = typed.map((box) => box.value);
  const fields = { round: match.round, seating: match.seating };
  for (const box of typed) fields[box.name] = box.value;
  add({ fields, summary: `${match.title} · #${table} · ${scores.join("–")}` });
  emptyTheForm();
});

list.addEventListener("submit", (event) => {
  event.preventDefault();
  const item = event.target.closest("li");
  if (event.submitter?.name === "go-back") return drop(item);
  const entry = open.get(item);
  for (const [name, value] of new FormData(event.target, event.submitter)) {
    if (name.startsWith("answer-")) entry.fields[name] = value;
  }
  send(item, entry);
  focus(tableBox);
});

list.addEventListener("keydown", (event) => {
  if (event.key === "Escape") drop(event.target.closest("li"));
});
list.addEventListener("click", ({ target }) => {
  if (target.matches("[data-drop]")) drop(target.closest("li"));
});

boxes.forEach((box, index) => (box.value = kept.typed[index] ?? ""));
kept.entries.forEach(add);
showMatch();
focus(tableBox);
