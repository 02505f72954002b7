// Draws one hand at a time and steps through it. The server sends the geometry and the words.

import { briefly, showChoices } from "./bot-moves.js";
import { drawTable, ghostTile, html, narrow, sentence, shape, showFrame, standingTile } from "./drawing.js";
import { fetchWithin } from "../network.js";

const MOVE_MS = 900;
const END_OF_HAND_MS = 2800;
const TIMEOUT_SECONDS = 60;
const $ = (id) => document.getElementById(id);
const handCounts = JSON.parse($("hand-counts").textContent);

let at; // The position shown. Its game and hand count from 1, and its move 0 is the deal.
let wanted; // The position that the reader asked for. It may still be loading.
let content;
let isPlaying = false;
let timer, fragmentTimer;

// Drawing

function drawSeat({ letter, name }) {
  const seat = $("seat").content.firstElementChild.cloneNode(true);
  seat.querySelector("b").textContent = letter;
  seat.querySelector("bdi").textContent = name;
  return seat;
}

function remarks(move) {
  return (content.remarks?.[move] ?? []).map(({ text, is_mistake }) =>
    Object.assign(html("em", sentence(text)), { className: is_mistake ? "remark mistake" : "remark" }),
  );
}

function drawMove({ text, note }, move) {
  const button = html("button", html("span", move || ""), html("span", sentence(text), " ", html("b", note)));
  button.lastChild.append(...remarks(move), ...briefly(content.bot_moves?.[move]));
  button.addEventListener("click", () => jump({ move }));
  return html("li", button);
}

function drawRack(rack, tiles, before) {
  const had = new Set(before.map(String));
  const draw = (halves) => {
    const node = standingTile(halves, rack.dataset.unknown);
    node.classList.toggle("drawn", !had.has(String(halves)));
    return node;
  };
  rack.replaceChildren(...tiles.map(draw));
}

function offer(select, count) {
  if (select.length === count) return;
  select.replaceChildren(...Array.from({ length: count }, (_, i) => new Option(i + 1)));
}

function drawHand() {
  drawTable($("table"), content.tables[shape()]);
  offer($("hand"), handCounts[at.game - 1]);
  $("seats").replaceChildren(...content.seats.map(drawSeat));
  $("moves").replaceChildren(...content.frames.map(drawMove));
  $("scores").replaceChildren(...content.sides.map((name) => html("div", html("dt", name), html("dd"))));
  $("slider").max = lastMove();
  $("boneyard").hidden = !content.has_boneyard;
  $("replay").classList.toggle("coloured", content.set > 6);
  $("replay").classList.toggle("crowded", content.seats.length > 4);
  $("replay").hidden = false;
  if (content.figure && $("outlook")) {
    $("unreviewed").hidden = Object.keys(content.remarks).length > 0;
    $("outlook").dataset.figure = JSON.stringify(content.figure);
    document.dispatchEvent(new Event("figures-changed"));
  }
}

// Draws the tile that the review would have played. The view grows if it lies off the table's edge.
function drawGhost() {
  const { width, height } = content.tables[shape()];
  const ghosts = Object.values(content.ghosts ?? {}).map((each) => each[shape()]);
  const [left, top] = ["x", "y"].map((axis) => Math.min(0, ...ghosts.map((each) => each[axis] - 2.5)));
  const right = Math.max(width, ...ghosts.map(({ x }) => x + 2.5));
  const bottom = Math.max(height, ...ghosts.map(({ y }) => y + 2.5));
  if (ghosts.length) $("table").setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  const ghost = content.ghosts?.[at.move]?.[shape()];
  if (ghost) $("table").append(ghostTile(ghost));
}

function drawFrame() {
  $("table").querySelector(".ghost")?.remove();
  const frame = content.frames[at.move];
  const before = content.frames[at.move - 1] ?? frame;
  showFrame($("table"), frame, frame.laid > before.laid);
  [...$("seats").children].forEach((seat, i) => {
    seat.classList.toggle("turn", i === frame.turn);
    drawRack(seat.querySelector(".rack"), frame.held[i], before.held[i]);
  });
  $("scores").querySelectorAll("dd").forEach((score, i) => (score.textContent = frame.scores[i]));
  $("boneyard").querySelector("dd").textContent = frame.boneyard;
  $("count").hidden = frame.count === null;
  $("count").querySelector("b").textContent = frame.count;
  $("caption").replaceChildren(sentence(frame.text), " ", html("b", frame.note), ...remarks(at.move));
  $("progress").textContent = `${at.move} / ${lastMove()}`;
  $("game").value = at.game;
  $("hand").value = at.hand;
  $("slider").value = at.move;
  $("back").ariaDisabled = !neighbour(at, -1) && at.move === 0;
  $("forward").ariaDisabled = isAtEnd();
  drawGhost();
  showChoices(content.bot_moves?.[at.move]);
  markMove();
}

// The list is one stop for the Tab key, and scrolls without moving the page.
function markMove() {
  const list = $("moves");
  const hadFocus = list.contains(document.activeElement);
  const buttons = list.querySelectorAll("button");
  buttons.forEach((button, move) => {
    button.ariaCurrent = move === at.move ? "step" : null;
    button.tabIndex = move === at.move ? 0 : -1;
  });
  const current = buttons[at.move];
  if (hadFocus) current.focus({ preventScroll: true });
  const top = current.offsetTop - list.scrollTop;
  if (top < 0 || top + current.offsetHeight > list.clientHeight) {
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }
}

// Stepping

const lastMove = () => content.frames.length - 1;
const isAtEnd = () => at.move === lastMove() && !neighbour(at, 1);
const clamp = (value, low, high) => Math.min(Math.max(Math.trunc(value) || low, low), high);

function neighbour({ game, hand }, by) {
  if (hand + by >= 1 && hand + by <= handCounts[game - 1]) return { game, hand: hand + by };
  const count = handCounts[game + by - 1];
  return count ? { game: game + by, hand: by > 0 ? 1 : count } : null;
}

async function fetchHand(game, hand) {
  const answer = await fetchWithin(TIMEOUT_SECONDS, `?${new URLSearchParams({ game, hand })}`);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.json();
}

async function go(position) {
  const game = clamp(position.game, 1, handCounts.length);
  const hand = clamp(position.hand, 1, handCounts[game - 1]);
  const isNew = game !== at?.game || hand !== at?.hand;
  const mine = (wanted = { game, hand, move: position.move });
  clearTimeout(timer);
  const loaded = isNew ? await fetchHand(game, hand).catch(() => null) : content;
  if (mine !== wanted) return;
  $("failure").hidden = Boolean(loaded);
  if (!loaded) {
    wanted = at;
    return setPlaying(false);
  }
  content = loaded;
  at = wanted = { game, hand, move: clamp(position.move, 0, lastMove()) };
  if (isNew) drawHand();
  drawFrame();
  setPlaying(isPlaying && !isAtEnd());
  // Browsers limit the rate of changes to the history, and dragging the slider would exceed it.
  clearTimeout(fragmentTimer);
  fragmentTimer = setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(at)}`), 150);
}

function step(by) {
  if (wanted !== at) return;
  const move = at.move + by;
  const next = (move < 0 || move > lastMove()) && neighbour(at, by);
  go(next ? { ...next, move: by > 0 ? 0 : Infinity } : { ...at, move });
}

function setPlaying(value) {
  const [shown, hidden] = value ? [$("pause"), $("play")] : [$("play"), $("pause")];
  shown.hidden = false;
  if (document.activeElement === hidden) shown.focus({ preventScroll: true });
  hidden.hidden = true;
  isPlaying = value;
  clearTimeout(timer);
  if (value) timer = setTimeout(step, at.move === lastMove() ? END_OF_HAND_MS : MOVE_MS, 1);
}

function togglePlaying() {
  setPlaying(!isPlaying);
  if (isPlaying && isAtEnd()) go({});
  else if (isPlaying) step(1);
}

function jump(change) {
  setPlaying(false);
  go({ ...wanted, ...change });
}

function nudge(by) {
  setPlaying(false);
  step(by);
}

function changeHand(by) {
  const next = neighbour(wanted, by);
  if (next) jump({ ...next, move: 0 });
}

function followFragment() {
  clearTimeout(fragmentTimer);
  setPlaying(false);
  go(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
}

const KEYS = {
  ArrowLeft: ({ shiftKey }) => (shiftKey ? changeHand(-1) : nudge(-1)),
  ArrowRight: ({ shiftKey }) => (shiftKey ? changeHand(1) : nudge(1)),
  Home: () => jump({ move: 0 }),
  End: () => jump({ move: Infinity }),
  " ": togglePlaying,
};

// These have their own use for the keys. In the list of moves, Space plays and pauses.
const USES_EVERY_KEY = "select, input:not(#slider)";
const USES_SPACE = "button:not(#moves *), summary, #own-bot *";

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!at || !KEYS[key] || event.altKey || event.ctrlKey || event.metaKey) return;
  if (target.matches(USES_EVERY_KEY) || (key === " " && target.matches(USES_SPACE))) return;
  event.preventDefault();
  KEYS[key](event);
});
$("back").addEventListener("click", () => nudge(-1));
$("forward").addEventListener("click", () => nudge(1));
$("play").addEventListener("click", togglePlaying);
$("pause").addEventListener("click", togglePlaying);
$("slider").addEventListener("input", ({ target }) => jump({ move: target.value }));
$("game").addEventListener("change", ({ target }) => jump({ game: target.value, hand: 1, move: 0 }));
$("hand").addEventListener("change", ({ target }) => jump({ hand: target.value, move: 0 }));
// The browser keeps a form's fragment through the redirect, so the reader comes back to this move.
$("ask-for-review")?.addEventListener("submit", ({ target }) => {
  if (wanted) target.action = new URL(`#${new URLSearchParams(wanted)}`, target.action);
});
$("costliest")?.addEventListener("click", ({ target }) => {
  if (target.closest("a")) $("table").scrollIntoView({ block: "start" });
});
narrow.addEventListener("change", () => {
  if (!at) return;
  drawTable($("table"), content.tables[shape()]);
  drawFrame();
});
addEventListener("hashchange", followFragment);
offer($("game"), handCounts.length);
followFragment();
