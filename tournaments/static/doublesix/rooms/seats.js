// Who is at a room's table: their panels and scores, and news of an arrival or a rematch.

import { html } from "../replay/drawing.js";

const ANNOUNCEMENT_MS = 6000;
const $ = (id) => document.getElementById(id);
const words = $("room").dataset;
let present; // The seats whose people have come.
let timer;

export function drawSeats(scene, { bots }) {
  for (const seat of $("room").querySelectorAll(".players li")) {
    const number = Number(seat.dataset.number);
    seat.classList.toggle("turn", number === scene.turn);
    seat.ariaCurrent = number === scene.turn ? "true" : null;
    seat.querySelector(".level").textContent = bots[number];
    seat.querySelector(".held b").textContent = scene.counts[number];
    seat.querySelector(".score b").textContent = scene.scores[seat.dataset.side];
    seat.querySelector(".passed").hidden = !scene.passed.includes(number);
  }
}

// Lists the hands whose end has been shown, the latest first, with the scores after each.
export function drawEarlierHands(scene, { earlier, sides }) {
  const rows = earlier.slice(0, scene.hand.number - (scene.left ? 0 : 1)).map((scores, i) => {
    const title = words.hand.replace("{number}", i + 1);
    const href = `${words.replayUrl}#hand=${i + 1}`;
    const totals = scores.flatMap((score, side) => [" · ", html("bdi", sides[side]), " ", html("b", score)]);
    return html("li", words.replayUrl ? Object.assign(html("a", title), { href }) : title, ...totals);
  });
  const list = html("ol", ...rows.reverse());
  // A list that has not changed stays, and so keeps the focus.
  if (list.textContent !== $("earlier").lastElementChild.textContent) $("earlier").lastElementChild.replaceWith(list);
  $("earlier").hidden = !rows.length;
}

function announce(text) {
  $("announcement").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => $("announcement").replaceChildren(), ANNOUNCEMENT_MS);
}

function updateInvitations(news) {
  for (const guest of document.querySelectorAll("[data-guest]")) {
    const number = Number(guest.dataset.guest);
    if (!news.awaited.includes(number)) guest.querySelector(".guest-link")?.remove();
    guest.querySelector(".has-come").hidden = !news.present.includes(number);
  }
}

$("room").addEventListener("room:news", ({ detail: news }) => {
  for (const name of document.querySelectorAll("[data-name]")) name.textContent = news.names[name.dataset.name];
  updateInvitations(news);
  const come = present ? news.present.filter((number) => !present.includes(number)) : [];
  if (!present && words.wasAway) announce(words.wasAway);
  present = news.present;
  if (come.length) announce(come.map((number) => words.hasCome.replace("{name}", () => news.names[number])).join(" "));
  if (come.length && !news.awaited.length) $("invitations")?.removeAttribute("open");
  if ($("rematch-news").textContent !== news.rematch) $("rematch-news").textContent = news.rematch;
});
