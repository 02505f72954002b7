// A seat at a room's table: shows the scenes one by one, and takes the player's moves.
// A watcher has no seat. After each piece of news, `room:news` passes it on to other scripts.

import { drawTable, ghostTile, html, sentence, showFrame, standingTile, svg } from "../replay/drawing.js";
import { store } from "../storage.js";
import { follow } from "./room-line.js";
import { drawEarlierHands, drawSeats } from "./seats.js";

const MOVE_MS = 1000;
const QUICK_MS = 450; // After a draw, and while catching up.
const END_OF_HAND_MS = 5000; // For a watcher, who is not asked to go on.
const DOUBLE_TAP_MS = 350;
const $ = (id) => document.getElementById(id);
const words = $("room").dataset;
const ownSeat = Number(words.seat);
const small = matchMedia("(max-width: 36rem), (max-height: 32rem)");
const upright = matchMedia("(max-width: 36rem) and (min-height: 40rem)");
const progress = store("sessionStorage");
const progressKey = `room-hand ${words.newsUrl}`; // The hand to which the player has gone on.

const coming = [];
const logs = {}; // What has been told of each hand, by its number.
let shown; // A scene, with its `hand`.
let news;
let shownAt = 0;
let timer;
let chosen = null; // The tile that is waiting for an end.
let refused = null; // The tile that was tapped, though it cannot be played.
let isSending = false;
let hasJustTapped = false; // The second tap of a double tap must not press the next button offered.
let wantsFocus = false;

const moves = () => (isSending || hasJustTapped || coming.length ? [] : shown.moves);
const playsOf = (halves) => moves().filter(({ tile }) => String(tile) === String(halves));

function button(onClick, ...children) {
  const node = html("button", ...children);
  node.addEventListener("click", onClick);
  return node;
}

// Drawing

function drawFelt(isLastNew) {
  const shape = upright.matches ? "narrow" : "wide";
  const table = shown.hand.tables[shape];
  drawTable($("table"), table);
  showFrame($("table"), shown, isLastNew);
  const plays = chosen ? playsOf(chosen) : [];
  const ghosts = plays.map(({ ghosts }) => ghosts[shape]);
  $("table").append(...ghosts.map((ghost, i) => drawGhost(ghost, i + 1, plays[i])));
  const [left, top] = ["x", "y"].map((axis) => Math.min(0, ...ghosts.map((each) => each[axis] - 3)));
  const right = Math.max(table.width, ...ghosts.map(({ x }) => x + 3));
  const bottom = Math.max(table.height, ...ghosts.map(({ y }) => y + 3));
  $("table").setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
}

// Draws a place where the chosen tile could go, with the same number as its button.
function drawGhost(ghost, number, play) {
  const { x, y } = ghost;
  const piece = ghostTile(ghost);
  piece.append(svg("circle", { class: "reach", cx: x, cy: y, r: 2.2 }));
  piece.append(svg("circle", { class: "number", cx: x, cy: y, r: 0.9 }), svg("text", { x, y }, number));
  piece.addEventListener("click", () => send(play));
  return piece;
}

function drawFacts() {
  $("hand-number").textContent = shown.hand.number;
  for (const name of ["boneyard", "count"]) {
    $(name).hidden = shown[name] === null;
    $(name).querySelector("b").textContent = shown[name];
  }
  const end = ({ label, name, number, is_open }) => {
    const said = Object.assign(html("span", `${name}: `), { className: "visually-hidden" });
    const letter = Object.assign(html("small", label), { ariaHidden: "true" });
    return Object.assign(html("li", said, letter, html("b", number)), { className: is_open ? "open" : "" });
  };
  $("ends").replaceChildren(...shown.ends.map(end));
  const told = logs[shown.hand.number].slice(0, shown.index + 1);
  $("log").replaceChildren(...told.reverse().map((text) => html("li", sentence(text))));
}

// A tile keeps its button for as long as it is held, so that it also keeps the focus.
function drawRack() {
  const old = new Map([...$("rack").children].map((node) => [node.value, node]));
  const held = new Set(shown.tiles.map(String));
  for (const [value, node] of old) if (!held.has(value)) node.remove();
  shown.tiles.forEach((halves, i) => {
    const value = String(halves);
    const node = old.get(value) ?? Object.assign(button(() => pick(halves), standingTile(halves)), { value });
    if ($("rack").children[i] !== node) $("rack").insertBefore(node, $("rack").children[i] ?? null);
    const count = playsOf(halves).length;
    node.ariaDisabled = !count;
    node.ariaExpanded = count > 1 ? value === String(chosen) : null;
    if (!old.has(value) || shown.index === 0) node.classList.toggle("drawn", old.size > 0 && shown.index > 0);
  });
  $("rack").classList.toggle("choosing", moves().length > 0);
  $("rack").classList.toggle("many", shown.tiles.length > 7);
  $("rack").style.setProperty("--in-two-rows", Math.ceil(shown.tiles.length / 2));
  $("rack").hidden = Boolean(shown.left || shown.verdict || !words.token);
}

// Explains the tile that was tapped. A forced lead, or a pass with a tile that fits, needs no tap.
function whyNot(canPlay) {
  if (!refused) return canPlay && shown.ends.some(({ is_open }) => is_open) ? null : shown.barred[0]?.reason;
  const barred = shown.barred.find(({ tile }) => String(tile) === String(refused));
  return barred?.reason ?? words.fitsNoEnd.replace("{tile}", refused.join("-"));
}

function drawChoices() {
  const place = (play, i) => button(() => send(play), html("b", i + 1), " ", play.label);
  const calls = moves().filter(({ tile }) => !tile);
  const canPlay = calls.length < moves().length;
  const call = (move) => Object.assign(button(() => send(move), move.label), { className: canPlay ? "aside" : "call" });
  $("choices").replaceChildren(...(chosen ? playsOf(chosen).map(place) : calls.map(call)));
  let prompt = "";
  if (chosen) prompt = words.whichEnd;
  else if (moves().length && !refused && news.stand_ins.includes(ownSeat)) prompt = "";
  else if (moves().length) prompt = whyNot(canPlay) ?? (canPlay ? words.yourTurn : words.nothingFits);
  else if (shown.turn !== null && shown.turn !== ownSeat) prompt = words.waiting.replace("{name}", () => news.names[shown.turn]);
  if ($("prompt").textContent !== prompt) $("prompt").textContent = prompt;
  $("room").classList.toggle("your-turn", moves().length > 0);
}

function drawEnding() {
  $("left").hidden = !shown.left;
  [...$("left").children].forEach((row, i) => {
    row.hidden = !shown.left?.[i].length;
    row.querySelector("b").textContent = shown.left?.[i].flat().reduce((sum, pips) => sum + pips, 0);
    row.querySelector(".rack").replaceChildren(...(shown.left?.[i] ?? []).map((halves) => standingTile(halves)));
  });
  $("verdict").textContent = shown.verdict ?? "";
}

function drawControls() {
  drawRack();
  drawChoices();
  $("next-hand").hidden = hasJustTapped || !shown.left || Boolean(shown.verdict) || !words.token;
  $("afterwards").hidden = hasJustTapped || !shown.verdict;
  const isOnTile = document.activeElement.matches("#rack [aria-disabled=true]");
  if (!wantsFocus || !(document.activeElement === document.body || isOnTile)) return;
  const next = "#rack [aria-disabled=false], #choices button, #next-hand:not([hidden]), #afterwards:not([hidden]) h2";
  $("room").querySelector(next)?.focus({ preventScroll: true });
}

// Pacing

function draw(isLastNew) {
  drawFelt(isLastNew);
  drawSeats(shown, news);
  drawEarlierHands(shown, news);
  drawFacts();
  drawEnding();
  drawControls();
  const [said, noted] = $("caption").children;
  if (said?.textContent !== shown.text || noted.textContent !== shown.note) {
    $("caption").replaceChildren(sentence(shown.text), " ", html("b", shown.note));
  }
}

// A keyboard that opens can change the screen's shape too, so whoever is typing is left alone.
function fillScreen() {
  if (small.matches && !document.activeElement.matches("input")) $("room").scrollIntoView();
}

function showNext() {
  const before = shown;
  shown = coming.shift();
  shownAt = performance.now();
  chosen = refused = null;
  $("room").hidden = false;
  $("caption").replaceChildren(); // So that a screen reader hears a sentence that comes twice.
  draw(before?.hand.number === shown.hand.number && shown.laid > before.laid);
  if (!before && !document.querySelector("#invitations[open], .asks-name, #messages p")) fillScreen();
  pace();
}

// The player's own move shows at once. At the end of a hand, the page waits until they go on.
function pace() {
  clearTimeout(timer);
  if (!coming.length || (shown?.left && words.token)) return;
  const isOwn = !shown || coming[0].mover === ownSeat;
  const pause = isOwn ? 0 : shown.left ? END_OF_HAND_MS : shown.is_draw || coming.length > 12 ? QUICK_MS : MOVE_MS;
  timer = setTimeout(showNext, shownAt + pause - performance.now());
}

// A change that is not a move, such as a new name or a resignation, sends the last scene again.
function receive(received) {
  for (const { number, told_from, told } of received.hands) logs[number] = [...(logs[number] ?? []).slice(0, told_from), ...told];
  const scenes = received.hands.flatMap((hand) => hand.scenes.map((scene) => ({ ...scene, hand })));
  if (news?.step !== received.step || !scenes.at(-1)?.moves.length) {
    isSending = false;
    chosen = null;
  }
  if (!shown && received.hands.length > 1 && progress.get(progressKey) === received.hands[1].number) scenes.shift();
  news = received;
  const last = coming.at(-1) ?? shown;
  if (scenes.length && last?.hand.number === scenes[0].hand.number && last.index === scenes[0].index) {
    if (coming.length) coming.pop();
    else shown = scenes.shift();
  }
  coming.push(...scenes);
  if (shown) draw(false);
  pace();
  $("room").dispatchEvent(new CustomEvent("room:news", { bubbles: true, detail: news }));
}

// Moving

function pick(halves) {
  const plays = playsOf(halves);
  refused = plays.length || !moves().length ? null : halves;
  if (!plays.length) return choose(null);
  if (plays.length === 1) return send(plays[0]);
  choose(halves);
  $("choices").firstChild.focus({ preventScroll: true });
}

function choose(halves) {
  chosen = halves;
  drawFelt(false);
  drawControls();
}

function noteTap() {
  hasJustTapped = wantsFocus = true;
  setTimeout(() => {
    hasJustTapped = false;
    drawControls();
  }, DOUBLE_TAP_MS);
}

async function send({ move }) {
  if (isSending) return;
  isSending = true;
  noteTap();
  choose(null);
  if (await line.send(shown.step, move)) return;
  isSending = false;
  drawControls();
}

const line = follow(words, receive, (trouble) => {
  for (const notice of $("room-troubles").children) notice.hidden = notice.dataset.kind !== trouble;
  if (trouble === "gone") {
    coming.length = 0;
    clearTimeout(timer);
    $("room").hidden = true;
  }
  $("room").dispatchEvent(new CustomEvent("room:trouble", { detail: trouble }));
});

$("show-rules").addEventListener("click", () => $("rules").showModal());
$("next-hand").addEventListener("click", () => {
  noteTap();
  $("next-hand").blur();
  if (!coming.length || !shown.left) return;
  showNext();
  progress.set(progressKey, shown.hand.number);
});
$("room").addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && chosen) {
    $("rack").querySelector("[aria-expanded=true]").focus();
    choose(null);
  }
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const playable = [...$("rack").querySelectorAll("[aria-disabled=false]")];
  if (by && target.closest("#rack")) playable.at((playable.indexOf(target) + by) % playable.length)?.focus();
});
upright.addEventListener("change", () => shown && drawFelt(false));
matchMedia("(orientation: landscape)").addEventListener("change", () => requestAnimationFrame(fillScreen));
$("invitations")?.addEventListener("toggle", ({ target }) => target.open || fillScreen());
