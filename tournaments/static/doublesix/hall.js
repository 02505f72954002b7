// The hall's pages: the clock, finding a name, the projector's slides, and printing.

const all = (selector) => [...document.querySelectorAll(selector)];
const onEachUpdate = (act) => {
  act();
  document.addEventListener("htmx:afterSwap", act);
};

// The server sends the seconds left, not the hour, because a phone's own clock may be wrong.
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
  const words = finder.value.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/\s+/);
  const rows = all("[data-name]");
  for (const row of rows) row.hidden = !words.every((word) => row.dataset.name.includes(word));
  for (const note of all("[data-nobody]")) note.hidden = rows.some((row) => !row.hidden);
}
if (finder) {
  finder.addEventListener("input", find);
  if (finder.dataset.find === "remember") {
    try {
      finder.value = localStorage.getItem("my-name") ?? "";
      finder.addEventListener("input", () => localStorage.setItem("my-name", finder.value));
    } catch {
      // A browser that stores nothing asks for the name each time.
    }
  }
  onEachUpdate(find);
}

const SECONDS_A_SLIDE = 8;
let turn = 0;
function showSlide() {
  const slides = all("[data-slide]");
  slides.forEach((slide, index) => (slide.hidden = index !== turn % slides.length));
}
if (document.querySelector(".wall")) {
  onEachUpdate(showSlide);
  setInterval(() => {
    turn += 1;
    showSlide();
  }, 1000 * SECONDS_A_SLIDE);
  document.addEventListener("htmx:afterRequest", (event) => {
    document.querySelector("p[data-offline]").hidden = event.detail.successful;
  });
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());
