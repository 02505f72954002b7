// The hall's pages: the clock, finding a name, the projector's slides, and printing.

import { searchFor } from "./names.js";
import { store } from "../storage.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const onEachUpdate = (act) => {
  act();
  document.addEventListener("htmx:afterSwap", act);
};

// The server sends the seconds left and not the time of day, because a phone's own clock may be wrong.
const deadlines = new WeakMap();
function tick() {
  for (const clock of all(".clock:not([data-paused])")) {
    if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + 1000 * clock.dataset.seconds);
    const left = Math.max(0, Math.round((deadlines.get(clock) - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("late", left < 300);
  }
}
onEachUpdate(tick);
setInterval(tick, 250);

const finder = document.querySelector("[data-find]");
function find() {
  const isWanted = searchFor(finder.value);
  const rows = all("[data-name]");
  for (const row of rows) row.hidden = !isWanted(row.dataset.name);
  for (const note of all("[data-nobody]")) note.hidden = rows.some((row) => !row.hidden);
}
if (finder) {
  finder.addEventListener("input", find);
  if (finder.dataset.find === "remember") {
    const storage = store("localStorage");
    finder.value = storage.get("name-to-find") ?? "";
    finder.addEventListener("input", () => storage.set("name-to-find", finder.value));
  }
  onEachUpdate(find);
}

const SECONDS_A_SLIDE = 8;
let turn = 0;
// A long name shrinks and is never cut short, because two names may differ only at the end.
function shrinkToFit(name) {
  const isTooTall = () => name.scrollHeight > name.parentElement.clientHeight;
  for (let size = 100; size >= 30; size -= 5) {
    name.style.fontSize = `${size}%`;
    if (!isTooTall()) break;
  }
}

function showSlide() {
  const slides = all("[data-slide]");
  slides.forEach((slide, index) => (slide.hidden = index !== turn % slides.length));
  all("[data-slide]:not([hidden]) li span, .wall footer span").forEach(shrinkToFit);
}
if (document.querySelector(".wall")) {
  onEachUpdate(showSlide);
  setInterval(() => {
    turn += 1;
    showSlide();
  }, 1000 * SECONDS_A_SLIDE);
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());
