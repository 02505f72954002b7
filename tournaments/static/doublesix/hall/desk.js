// Entering scores by keyboard alone: table, score, score, with Enter after each.
//
// A finished entry moves from the form to a queue at once, so the typist never waits for the network.
// It stays in the queue until it is stored or dropped, even if the tab is closed.

import * as entries from "./desk-entries.js";
import { fetchWithin, retry } from "../network.js";
import { store } from "../storage.js";

const RETRY_SECONDS = 3;
const form = document.getElementById("entry");
const list = document.getElementById("entries");
const live = () => document.getElementById("live");
const boxes = [...form.querySelectorAll(".field input")];
const [tableBox, ...scoreBoxes] = boxes;
const labels = scoreBoxes.map((box) => box.labels[0].textContent);
const sanctionFold = document.getElementById("sanction");
const sanctionBox = document.getElementById("sanctions");

const storage = store("sessionStorage");
const draftKey = `desk:${form.dataset.event}`;
const kept = storage.get(draftKey) ?? { typed: [], match: null };
let match = kept.match?.sides ? kept.match : null;

// The form follows the current round until a score is typed. After that it keeps the match that it shows.
function showMatch({ isNewTable = false } = {}) {
  if (isNewTable || !match || !(sanctionBox.value || scoreBoxes.some((box) => box.value))) {
    const table = live().querySelector(`[data-table="${Number(tableBox.value)}"]`);
    const sides = [...(table?.children ?? [])].map((side) => [...side.children].map((seat) => seat.textContent));
    const { round, title } = live().dataset;
    match = { round, title, sides, seating: table?.dataset.seating ?? "" };
  }
  form.parentElement.hidden = match.round === "0";
  form.querySelector("h2").textContent = match.title;
  scoreBoxes.forEach((box, side) => {
    box.labels[0].textContent = match.sides[side]?.join(" + ") ?? labels[side];
    box.parentElement.hidden = match.sides.length > 0 && side >= match.sides.length;
  });
  sanctionFold.hidden = !(takesSanctions() && (sanctionFold.open || "offersSanctions" in live().dataset));
  const seats = match.sides.flat().map((name) => Object.assign(document.createElement("li"), { textContent: name }));
  sanctionFold.querySelector("ol").replaceChildren(...seats);
  storage.set(draftKey, { typed: boxes.map((box) => box.value), sanctions: sanctionBox.value, match });
}

function takesSanctions() {
  return "takesSanctions" in live().dataset;
}

function openTheSanction() {
  [sanctionFold.hidden, sanctionFold.open] = [false, true];
  sanctionBox.focus();
}

function focus(box) {
  box.focus();
  box.select();
}

function emptyTheForm() {
  for (const box of boxes) box.value = "";
  [sanctionBox.value, sanctionFold.open] = ["", false];
  showMatch();
  focus(tableBox);
}

let lastInLine = Promise.resolve();

function send(item) {
  show(item, "sending");
  lastInLine = lastInLine.then(() => retry(RETRY_SECONDS, () => deliver(item)));
}

// Lists and sends every new entry, including those from another tab, which may now be closed.
function listTheEntries() {
  const keys = entries.keysOf(form.dataset.event);
  for (const item of list.querySelectorAll("[data-state=asked]")) {
    if (!keys.includes(item.dataset.key)) item.remove();
  }
  const listed = [...list.children].map((item) => item.dataset.key);
  for (const key of keys.filter((each) => !listed.includes(each))) {
    const item = document.getElementById("entry-item").content.firstElementChild.cloneNode(true);
    item.dataset.key = key;
    item.querySelector("b").textContent = entries.read(key).summary;
    list.append(item);
    send(item);
  }
}

function show(item, state, content) {
  item.dataset.state = state;
  for (const note of item.querySelectorAll("[data-when]")) note.hidden = note.dataset.when !== state;
  item.querySelector("div").replaceChildren(content ?? "");
}

async function post(fields) {
  // Read the token from the cookie, because signing in again in another tab changes the token.
  const token = document.cookie.match(/csrftoken=(\w+)/)?.[1];
  const answer = await fetchWithin(15, form.action, {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: { "X-CSRFToken": token, "Signed-In": "yes" },
  });
  if (answer.status === 401) htmx.trigger(live(), "refresh"); // That shows the notice about signing in.
  if (!answer.ok) throw new Error(answer.statusText);
  return new DOMParser().parseFromString(await answer.text(), "text/html");
}

// The site remembers the key for a day, so that a repeat gives no second sanction. It asks about an older entry.
function fieldsOf({ fields, typedAt }, key) {
  return fields.sanctions ? { ...fields, key, seconds_old: Math.round((Date.now() - typedAt) / 1000) } : fields;
}

// Returns false if the entry has to be sent again.
async function deliver(item) {
  const entry = entries.read(item.dataset.key);
  const page = entry && (await post(fieldsOf(entry, item.dataset.key)).catch(() => null));
  if (!entry) item.remove(); // Another tab has stored or dropped it.
  else if (!page) show(item, "retrying");
  else showAnswer(item, page);
  return Boolean(page || !entry);
}

function showAnswer(item, page) {
  const [question, stored] = ["questions", "stored"].map((id) => page.getElementById(id));
  if (question) {
    question.removeAttribute("id");
    question.className = "";
    question.querySelector("h1").remove();
    // The typist is already entering the next table, so the question must not take the focus.
    question.querySelector("[autofocus]")?.removeAttribute("autofocus");
    show(item, "asked", question);
  } else if (stored) {
    for (const other of list.querySelectorAll("[data-state=stored]")) other.remove();
    show(item, "stored", stored);
    entries.forget(item.dataset.key);
  } else {
    show(item, "refused", page.getElementById("refused"));
    entries.forget(item.dataset.key);
  }
}

function drop(item) {
  entries.forget(item.dataset.key);
  item.remove();
  focus(tableBox);
}

form.addEventListener("input", ({ target }) => showMatch({ isNewTable: target === tableBox }));
document.addEventListener("htmx:afterSwap", () => showMatch());

// Only the down arrow moves the focus to a question. So the keys for typing a score can never answer
// or drop a question that the typist has not seen.
form.addEventListener("keydown", (event) => {
  const shown = boxes.filter((box) => !box.parentElement.hidden);
  const place = shown.indexOf(event.target);
  if (event.key === "Escape") {
    emptyTheForm();
  } else if (event.key === "ArrowDown") {
    event.preventDefault();
    list.querySelector("[data-state=asked] :is(input[required], button), [data-state=refused] [data-drop]")?.focus();
  } else if (takesSanctions() && place >= 0 && /^s$/i.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    openTheSanction();
  } else if (event.key === "Enter" && event.target === sanctionBox) {
    // A sanction may go with all the scores or with none.
    const empty = shown.find((box) => !box.value);
    if (empty && (empty === tableBox || scoreBoxes.some((box) => box.value))) {
      event.preventDefault();
      focus(empty);
    }
  } else if (event.key === "Enter" && place >= 0 && place < shown.length - 1) {
    event.preventDefault();
    if (event.target.value) focus(shown[place + 1]);
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = boxes.filter((box) => !box.parentElement.hidden);
  const [table, ...scores] = typed.map((box) => box.value);
  const fields = { round: match.round, seating: match.seating };
  for (const box of typed) fields[box.name] = box.value;
  const sanctions = sanctionBox.value.trim();
  if (sanctions) fields.sanctions = sanctions;
  const parts = [match.title, `#${table}`, scores.some(Boolean) && scores.join("–"), sanctions];
  entries.add(form.dataset.event, { fields, summary: parts.filter(Boolean).join(" · "), typedAt: Date.now() });
  listTheEntries();
  emptyTheForm();
});

list.addEventListener("submit", (event) => {
  event.preventDefault();
  const item = event.target.closest("li");
  const entry = entries.read(item.dataset.key);
  const button = event.submitter;
  if (!entry || button.name === "go-back") return drop(item);
  for (const [name, value] of [...new FormData(event.target), [button.name, button.value]]) {
    if (name.startsWith("answer-")) entry.fields[name] = value;
  }
  entries.write(item.dataset.key, entry);
  send(item);
  focus(tableBox);
});

list.addEventListener("keydown", (event) => {
  if (event.key === "Escape") drop(event.target.closest("li"));
});
list.addEventListener("click", ({ target }) => {
  if (target.matches("[data-drop]")) drop(target.closest("li"));
});

boxes.forEach((box, index) => (box.value = kept.typed[index] ?? ""));
if (kept.sanctions) [sanctionBox.value, sanctionFold.open] = [kept.sanctions, true];
addEventListener("focus", listTheEntries);
listTheEntries();
showMatch();
focus(tableBox);
