// Keeps a match's taps in the browser. The server knows the rules, and says what may be tapped next.

import { drawTable, narrow, shape, showFrame, standingTile } from "./drawing.js";
import { fetchWithin } from "../network.js";
import { newId, store } from "../storage.js";

const $ = (id) => document.getElementById(id);
const match = JSON.parse($("tapped").textContent);
const { key, url } = $("tapping").dataset;
const kept = store("localStorage");

let taps = [];
let undone = []; // What Redo would tap, in order.
let table;
let work = Promise.resolve(); // Taps and keys are taken one at a time, in order.

async function send(fields) {
  const request = { method: "POST", body: new URLSearchParams(fields) };
  const answer = await fetchWithin(60, url, request).then((response) => response.json()).catch(() => null);
  const trouble = answer ? answer.detail : $("failure").dataset.offline;
  $("failure").textContent = trouble ?? "";
  $("failure").hidden = !trouble;
  return trouble ? null : answer;
}

function drawFelt() {
  if (!table) return $("table").replaceChildren();
  drawTable($("table"), table.shapes[shape()]);
  showFrame($("table"), table, true);
}

function draw(answer) {
  $("ask").innerHTML = answer.ask;
  $("sheet").innerHTML = answer.sheet;
  for (const button of $("ask").querySelectorAll("[data-tile]")) {
    button.append(standingTile(button.dataset.tile.split("-")));
  }
  table = answer.table;
  drawFelt();
  $("undo").disabled = $("restart").disabled = !taps.length;
  if ($("again")) $("again").disabled = !taps.length;
  $("redo").disabled = !undone.length;
  $("review").hidden = true;
  $("download").hidden = !answer.record;
  $("download").href = `data:text/plain;charset=utf-8,${encodeURIComponent(answer.record)}`;
  if (!$("save")) return;
  $("save").hidden = !["scored", "over"].includes(answer.stage);
  $("save").elements.record.value = answer.record;
  $("save").querySelector("button").classList.toggle("primary", answer.stage === "over");
}

// Nothing changes until the server has answered, so a tap that is lost can be made again.
async function show(wanted, later) {
  const answer = await send({ match: JSON.stringify({ ...match, taps: wanted }) });
  if (!answer) return false;
  [taps, undone] = [wanted.slice(0, answer.taken), [...wanted.slice(answer.taken), ...later]];
  draw(answer);
  return true;
}

async function change(wanted, later = []) {
  if (!(await show(wanted, later))) return;
  const scores = [...$("scores").querySelectorAll("dd")].map((score) => score.textContent);
  const place = { title: document.title.replace(/ · [^·]*$/, ""), url: location.href, at: Date.now(), scores };
  if (taps.length || undone.length) kept.set(key, { taps, undone, ...place });
  else kept.remove(key);
  if (!document.activeElement.matches(".steps :enabled")) $("ask").querySelector("h2").focus({ preventScroll: true });
  if ($("ask").getBoundingClientRect().top < 0) $("ask").parentElement.scrollIntoView();
}

// The key follows the match's rules, so it changes when the site gives its game a new option.
function adoptTapsOfThisAddress() {
  const others = kept.keys(key.replace(/[^:]*$/, ""));
  const old = others.find((other) => kept.get(other).url === location.href);
  if (!old || kept.get(key)) return;
  kept.set(key, kept.get(old));
  kept.remove(old);
}

function load() {
  const saved = kept.get(key);
  return show(saved?.taps ?? [], saved?.undone ?? []);
}

async function review(hand) {
  $("review").hidden = false;
  $("review").textContent = $("review").dataset.waiting;
  $("review").focus();
  const answer = await send({ match: JSON.stringify({ ...match, taps }), review: hand });
  $("review").hidden = !answer;
  $("review").innerHTML = answer?.review ?? "";
}

const goBack = (count) => change(taps.slice(0, count), [...taps.slice(count), ...undone]);

function startAnother() {
  const address = new URL(location.href);
  address.searchParams.set("id", newId());
  location.assign(address);
}

function press(button) {
  if (!button || button.disabled) return;
  const { tap, back, remove, ends } = button.dataset;
  if (button.id === "undo") return goBack(taps.length - 1);
  if (button.id === "redo") return change([...taps, undone[0]], undone.slice(1));
  if (button.id === "restart") return confirm(button.dataset.question) && change([]);
  if (button.id === "again") return startAnother();
  if (ends) return $(ends).showModal();
  if (remove) return change(taps.filter((_, i) => i !== taps.lastIndexOf(remove)));
  if (button.dataset.review) return review(button.dataset.review);
  button.closest("dialog")?.close();
  if (tap) return change([...taps.slice(0, back), tap], undone[0] === tap ? undone.slice(1) : []);
  if (back) return goBack(Number(back));
}

const inTurn = (step) => (work = work.then(step).catch(reportError));
const tapButton = (tap) => $("ask").querySelector(`[data-tap="${tap}"]`);

$("tapping").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || button.form) return;
  const { tap = "" } = button.dataset;
  // People do repeat Draw, Undo and the tiles left quickly. Any other double click would play the next turn too.
  const mayRepeat = tap === "draw" || tap.startsWith("left") || button.matches(".steps *");
  if (event.detail > 1 && !mayRepeat) return;
  inTurn(() => {
    if (button.isConnected) return press(button);
    if (mayRepeat) return press(tapButton(tap));
  });
});

// The keyboard

const MOVES = { P: "pass", D: "draw", E: "stop" };
let typed = "";

function typeTile(character) {
  typed = (typed + character).replace(/^-/, "");
  const tiles = [...$("ask").querySelectorAll(":not(.small) > [data-tile]:enabled")];
  const spellings = ({ dataset: { tile } }) => {
    const ways = [tile, tile.split("-").reverse().join("-")];
    return match.rules.set > 9 ? ways : [...ways, ...ways.map((way) => way.replace("-", ""))];
  };
  const begun = tiles.filter((tile) => spellings(tile).some((way) => way.startsWith(typed)));
  const whole = begun.find((tile) => spellings(tile).includes(typed));
  // With double-twelve, 3-1 may go on to be 3-12, so it waits for Enter.
  if (whole && begun.length > 1) return whole.focus();
  const isTwoNumbers = match.rules.set > 9 ? /-\d/.test(typed) : /\d-?\d/.test(typed);
  if (whole || (isTwoNumbers && !begun.length)) typed = "";
  return press(whole);
}

function typeKey(character) {
  const dialog = $("ask").querySelector("dialog[open]");
  if (!dialog && /[\d-]/.test(character)) return typeTile(character);
  typed = "";
  const shortcut = (dialog ?? $("tapping")).querySelector(`[aria-keyshortcuts="${character}"]:not(dialog:not([open]) *)`);
  return press(shortcut ?? (dialog ? null : tapButton(MOVES[character])));
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches("input")) return;
  if (/^[a-z\d-]$/i.test(event.key)) inTurn(() => typeKey(event.key.toUpperCase()));
  else if (event.key !== "Shift") inTurn(() => (typed = ""));
});

addEventListener("storage", (event) => event.key === key && inTurn(load));
addEventListener("online", () => inTurn(load));
narrow.addEventListener("change", drawFelt);
adoptTapsOfThisAddress();
inTurn(load);
