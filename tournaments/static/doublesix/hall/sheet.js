// A table's page on a phone. It shows the current match's sheet, and news of earlier sheets.

import * as scoring from "../results/scoring-rules.js";
import * as sheets from "./sheets.js";

const place = document.getElementById("sheet");
const earlier = document.getElementById("earlier");
const { event: eventName, table, url, ...words } = place.dataset;
const one = (selector) => place.querySelector(selector);
const boxes = () => [...place.querySelectorAll("input")];
let key = null;
let rules = {};

// Returns the games won if the match is a best of several, and otherwise the points.
function score(sheet, sides) {
  return sheet.bestOf > 1 ? scoring.gamesWon(sheet.lines, sheet, sides) : scoring.standing(sheet.lines, sheet, sides).sums;
}
const hasGamesToCome = (sheet) =>
  sheet.lines.length < sheet.bestOf && 2 * Math.max(...score(sheet, boxes())) <= sheet.bestOf;

// Says why the match does not look over, or nothing if it does.
function doubt(sheet) {
  const { isAtEnd, isWon } = scoring.standing(sheet.lines, rules, boxes());
  if (isWon) return "";
  if (rules.hands) return isAtEnd ? words.level : words.fewHands;
  if (isAtEnd) return rules.shared ? words.tied : "";
  return rules.target ? words.short : "";
}

// Replaces the sheet when the page's heading changes, so that both always show the same match.
function followTheTable() {
  const blank = document.getElementById("blank-sheet");
  const { match, revision, round, title, bestOf } = blank?.dataset ?? {};
  rules = JSON.parse(blank?.dataset.rules ?? "{}");
  const about = { match: +match, revision: +revision, round: +round, title, table, url };
  const next = blank && sheets.open(eventName, { ...about, bestOf: +bestOf, lowest: rules.lowest });
  if (next !== key) {
    key = next;
    place.replaceChildren(blank?.content.cloneNode(true) ?? "");
    place.hidden = !blank;
  }
  show();
  sheets.followUp(eventName, key);
}

function status(sheet) {
  if (sheet.state === "due") return words[sheet.note || "sending"];
  return sheet.state === "unsent" ? words.unsent : sheet.news || sheet.detail;
}

function show() {
  showEarlier();
  if (!key) return;
  const sheet = sheets.read(key);
  const body = one("tbody");
  body.replaceChildren();
  sheet.lines.forEach((line, index) => {
    const row = body.insertRow(0);
    for (const text of [`${index + 1}.`, ...line]) row.insertCell().textContent = text;
  });
  const sums = score(sheet, boxes());
  place.querySelectorAll("[data-total]").forEach((b, side) => (b.textContent = sums[side]));
  boxes().forEach((box, side) => {
    if (box.value !== (sheet.typed[side] ?? "")) box.value = sheet.typed[side] ?? "";
  });
  const isEmpty = sheet.lines.length === 0;
  one("[data-undo]").disabled = isEmpty;
  one("[data-send]").disabled = isEmpty && !sheet.typed.some(Boolean);
  const isOver = !isEmpty && !doubt(sheet) && !hasGamesToCome(sheet);
  one("[data-send]").classList.toggle("primary", isOver && sheet.state !== "sent");
  const notice = one("[role=status]");
  notice.hidden = one("table").hidden = isEmpty;
  notice.textContent = status(sheet);
  notice.classList.toggle("warning", sheet.state !== "sent");
  notice.classList.toggle("error", Boolean(sheet.note) || sheet.state === "refused");
}

function isWorthAWord(other) {
  const sheet = sheets.read(other);
  const isOver = sheet.table === table || (key && sheet.round < sheets.read(key).round);
  const isUnsettled = sheet.state === "unsent" ? isOver : sheet.state !== "sent" || sheet.news;
  return other !== key && isUnsettled && sheet.lines.length > 0 && sheet.dismissed !== status(sheet);
}

// Notices that have not changed are left alone, so that they keep the focus and are read out once.
function showEarlier() {
  const notices = document.createDocumentFragment();
  notices.append(...sheets.keysOf(eventName).filter(isWorthAWord).map(noticeOf));
  if (notices.textContent !== earlier.textContent) earlier.replaceChildren(notices);
}

function noticeOf(other) {
  const sheet = sheets.read(other);
  const notice = document.getElementById("earlier-sheet").content.cloneNode(true);
  const text = sheet.state === "unsent" ? words.neverSent : status(sheet);
  notice.querySelector("span").textContent = `${sheet.title}, ${score(sheet).join("–")}: ${text}`;
  notice.querySelector("button").hidden = sheet.state === "due";
  notice.querySelector("button").onclick = () => sheets.change(other, (s) => (s.dismissed = status(s)));
  return notice;
}

// Empty boxes add nothing, so a second tap does no harm. A hand worth nothing is typed as 0.
// Returns false if the line is refused.
function addLine() {
  const typed = boxes().map((box) => box.value);
  if (!typed.some(Boolean)) return true;
  const points = typed.map(Number);
  const isTooMany = scoring.standing([...sheets.read(key).lines, points], rules).overshoots;
  if (rules.exact) one("[data-too-many]").hidden = !isTooMany;
  if (isTooMany) return false;
  sheets.edit(key, (sheet) => {
    sheet.lines.push(scoring.lineFor(points, sheet.lines, rules));
    sheet.typed = [];
  });
  return true;
}

function send() {
  if (!one("form").reportValidity() || !addLine()) return;
  const question = doubt(sheets.read(key));
  if (question && !confirm(question)) return;
  sheets.change(key, (sheet) => (sheet.state = "due"));
  sheets.deliver(key);
}

place.addEventListener("input", () => {
  sheets.change(key, (sheet) => (sheet.typed = boxes().map((box) => box.value)));
});
place.addEventListener("submit", (event) => {
  event.preventDefault();
  addLine();
});
place.addEventListener("click", ({ target: button, detail: clicks }) => {
  if (clicks > 1) return;
  if (button.matches("[data-undo]")) sheets.edit(key, (sheet) => sheet.lines.pop());
  if (button.matches("[data-send]")) send();
});
addEventListener("sheets-changed", show);
document.addEventListener("htmx:afterSwap", followTheTable);

followTheTable();
for (const each of sheets.keysOf(eventName)) {
  if (sheets.read(each).table === table) sheets.change(each, (sheet) => (sheet.url = url));
  sheets.deliver(each);
}
