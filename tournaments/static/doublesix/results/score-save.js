// Puts this browser's score card into the form that saves it, and shows what will be saved.

import * as cards from "./score-pads.js";

const form = document.getElementById("save-card");

function show() {
  const card = cards.read();
  form.hidden = !card?.hands.length;
  document.getElementById("no-card").hidden = !form.hidden;
  if (form.hidden) return;
  // The ladders on offer are those of one game, and another tab may have changed it.
  if (location.search !== cards.saveQuery(card)) return location.replace(cards.saveQuery(card));
  form.elements.card.value = JSON.stringify(cards.forSaving(card));
  const { sums } = cards.standing(card);
  const sides = cards.namesOf(card, "?").map((name, index) => {
    const side = form.querySelector("template").content.cloneNode(true);
    side.querySelector("span").textContent = name;
    side.querySelector("b").textContent = sums[index];
    return side;
  });
  form.querySelector(".scoreboard").replaceChildren(...sides);
}

addEventListener("storage", show);
addEventListener("pageshow", show);
show();
