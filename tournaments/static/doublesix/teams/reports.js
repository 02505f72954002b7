// The form for a match report. It shows the running score, and marks the winner of each leg.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const scoresOf = (leg) => all("[type=number]", leg).map((box) => box.valueAsNumber);
const WINNERS = { home: 0, away: 1, "away-concedes": 0, "home-concedes": 1 };

function markTheWinner(leg) {
  const [home, away] = scoresOf(leg);
  const lead = leg.dataset.wins === "lowest" ? away - home : home - away;
  if (Number.isNaN(lead)) return;
  leg.querySelector(`[value=${["away", "level", "home"][Math.sign(lead) + 1]}]`).checked = true;
}

function show() {
  const form = document.getElementById("report-form");
  if (!form) return;
  const total = [0, 0];
  for (const leg of all(".leg", form)) {
    const outcome = leg.querySelector("[type=radio]:checked")?.value ?? "";
    const isConceded = outcome.includes("concede");
    if (form.dataset.score === "legs") {
      if (outcome in WINNERS) total[WINNERS[outcome]] += 1;
    } else if (isConceded) {
      total.fill(NaN); // The server knows what that is worth.
    } else {
      scoresOf(leg).forEach((score, side) => (total[side] += score || 0));
    }
  }
  form.querySelector("output").value = total.some(Number.isNaN) ? "–" : total.join("–");
}

// A new player's name is typed once, and then offered for their other legs.
function offerNewNames() {
  for (const list of all("#report-form datalist")) {
    const names = new Set(all(`[list=${list.id}]`).map((box) => box.value.trim()));
    list.replaceChildren(...[...names].filter(Boolean).map((name) => new Option(name)));
  }
}

function start() {
  show();
  offerNewNames();
  for (const details of all(".leg details:has(:checked)")) details.open = true;
}

// This listens in the capture phase, so that the winner is marked before the draft is saved.
addEventListener("input", ({ target }) => {
  if (target.matches(".leg [type=number]")) markTheWinner(target.closest(".leg"));
  show();
}, { capture: true });
document.addEventListener("change", ({ target }) => {
  if (target.matches(".pick select") && target.value === "new") target.nextElementSibling.focus();
  if (target.matches(".pick input")) offerNewNames();
});
// Enter in a box would send a report that is half filled in.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".leg input")) event.preventDefault();
});
document.addEventListener("htmx:afterSwap", start);
start();
