// Shows the room's clock, and the buttons that hand a seat to a bot or take it back. The server
// keeps the time: this only counts down from what the last news said was left.

import { fetchWithin } from "../network.js";

const SHORT_SECONDS = 10;
const TIMEOUT_SECONDS = 10;

const $ = (id) => document.getElementById(id);
const { seat, token } = $("room").dataset;
const own = seat === undefined ? null : Number(seat);
const words = $("timing").dataset;

let news = null;
let heardAt = 0;
let isOffline = false; // Then the time left is not known, since a site that was down gives it back.

function minutes(seconds) {
  const whole = Math.ceil(seconds);
  const twoDigits = (number) => String(number).padStart(2, "0");
  const [hours, rest] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${twoDigits(rest)}` : rest}:${twoDigits(whole % 60)}`;
}

function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function drawClock(passed) {
  const { clock, turn, status } = news;
  const isRunning = clock.left !== null;
  // While a bot thinks, the line keeps its place and shows this seat's own time.
  const whose = isRunning ? turn : own;
  $("clock-waits").hidden = status !== "playing" || clock.has_started;
  const isShown = status === "playing" && clock.has_started && whose !== null;
  $("clock-offline").hidden = !(isShown && isOffline);
  $("clock").hidden = !isShown || isOffline;
  if ($("clock").hidden) return false;
  const left = isRunning ? Math.max(clock.left - passed, 0) : clock.seconds + clock.reserves[own];
  const reserve = Math.min(clock.reserves[whose], left);
  const [name, forMove, rest] = $("clock").children;
  say(name, whose === own ? words.ownTime : news.names[whose]);
  say(forMove, minutes(left - reserve));
  say(rest.lastElementChild, minutes(reserve));
  rest.hidden = !clock.reserve;
  const isOwnTurn = isRunning && turn === own && !news.stand_ins.includes(own);
  const isShort = isOwnTurn && left < Math.min(SHORT_SECONDS, (clock.seconds + clock.reserve) / 2);
  $("clock").classList.toggle("own-turn", isOwnTurn);
  $("clock").classList.toggle("is-short", isShort);
  return isShort;
}

function draw() {
  if (!news) return;
  const passed = (performance.now() - heardAt) / 1000;
  const isShort = news.clock && drawClock(passed);
  if (own === null) return;
  const isInPlay = news.status === "playing";
  say($("time-warning"), isShort ? $("time-warning").dataset.text : "");
  $("resigning").hidden = !isInPlay;
  $("away").hidden = !(isInPlay && news.stand_ins.includes(own));
  const mayHandOver = news.may_hand_over_in !== null && news.may_hand_over_in <= passed && news.turn !== own;
  $("hand-over").hidden = !mayHandOver;
  if (mayHandOver) say($("hand-over").firstElementChild, words.handOver.replace("{name}", () => news.names[news.turn]));
}

async function send(method) {
  const trouble = $("timing-trouble");
  try {
    const answer = await fetchWithin(TIMEOUT_SECONDS, words.url, { method, headers: { Authorization: `Bearer ${token}` } });
    trouble.textContent = answer.ok ? "" : (await answer.json()).detail;
  } catch {
    trouble.textContent = trouble.dataset.offline;
  }
  trouble.hidden = !trouble.textContent;
}

$("room").addEventListener("room:news", ({ detail }) => {
  const hasEnded = news?.status === "playing" && detail.status !== "playing";
  [news, heardAt] = [detail, performance.now()];
  if (own !== null) $("timing-trouble").hidden = true;
  if (hasEnded) document.body.dispatchEvent(new Event("room:ended"));
  draw();
});
$("room").addEventListener("room:trouble", ({ detail }) => {
  isOffline = detail === "offline";
  draw();
});
$("away")?.querySelector("button").addEventListener("click", () => send("DELETE"));
$("hand-over")?.querySelector("button").addEventListener("click", () => send("POST"));
setInterval(draw, 250);
