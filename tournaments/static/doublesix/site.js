// Small comforts. Every page works without them.

// A page that updates itself must not take away what someone is typing or pressing,
// or where they had scrolled.
const typedIn = new WeakSet();
let scrolled = [];
let pressedAt = 0;
document.addEventListener("pointerdown", () => (pressedAt = Date.now()));
document.addEventListener("input", (event) => typedIn.add(event.target));
document.addEventListener("htmx:beforeSwap", (event) => {
  const { target } = event.detail;
  if (target.id !== "live") return;
  const isInUse = (field) => field === document.activeElement || typedIn.has(field);
  const fields = [...target.querySelectorAll("input, textarea, select")];
  const isPressed = Date.now() - pressedAt < 1000;
  const isBusy = isPressed || fields.some(isInUse) || target.querySelector("details[open]");
  if (isBusy) event.detail.shouldSwap = false;
  scrolled = [...target.querySelectorAll(".scroll[id]")].map((box) => [box.id, box.scrollLeft]);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo({ left });
});

// Show only the options that the chosen format has.
const format = document.querySelector("select[name=format]");
function showOptions() {
  for (const option of document.querySelectorAll("[data-formats]")) {
    option.hidden = !option.dataset.formats.split(" ").includes(format.value);
  }
}
if (format) {
  format.addEventListener("change", showOptions);
  showOptions();
}

// A new league is most likely in the time zone of whoever makes it.
const zone = document.querySelector("[data-local-time-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone?.value === "UTC" && [...zone.options].some((option) => option.value === here)) {
  zone.value = here;
}
