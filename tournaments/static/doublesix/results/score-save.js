// Puts this browser's score pad into the form that saves it, and shows what will be saved.

import * as pads from "./score-pads.js";

const form = document.getElementById("save-pad");

function show() {
  const pad = pads.read();
  form.hidden = !pad?.hands.length;
  document.getElementById("no-pad").hidden = !form.hidden;
  if (form.hidden) return;
  // The ladders on offer are those of one game, and another tab may have changed it.
  if (location.search !== pads.saveQuery(pad)) return location.replace(pads.saveQuery(pad));
  form.elements.pad.value = JSON.stringify(pads.forSaving(pad));
  const { sums } = pads.standing(pad);
  const sides = pads.namesOf(pad, "?").map((name, index) => {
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
