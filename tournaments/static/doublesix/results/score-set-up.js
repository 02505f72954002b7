// The score pad's first form: the game, the players and the target. A reload keeps what is typed.

import * as pads from "./score-pads.js";
import { store } from "../storage.js";

const form = document.getElementById("set-up");
export const games = JSON.parse(document.getElementById("score-games").textContent);
const words = form.dataset;
const { game, seating, end, lowest } = form.elements;
const boxes = [...form.querySelectorAll("[name=player]")];
const error = form.querySelector("[role=alert]");
const drafts = store("sessionStorage");
const KEY = "score-set-up";

export const isOpen = () => Boolean(drafts.get(KEY)) || !pads.read();
const usual = () => games[game.value].seatings[seating.value];

// If `changes` is true, the form edits the current pad and keeps its hands.
export function open(pad, changes) {
  const ownEnd = changes ? pad.rules.hands || pad.rules.target || "" : undefined;
  const draft = { game: pad.game, seating: pad.seating, names: pad.sides.flat(), end: ownEnd };
  drafts.set(KEY, { ...draft, lowest: pad.rules.lowest, changes: changes && pad.id });
  restore();
}

function restore() {
  const draft = drafts.get(KEY) ?? { names: [] };
  game.value = draft.game ?? game.value;
  showGame(draft.seating);
  end.value = draft.end ?? end.value;
  lowest.checked = Boolean(draft.lowest);
  boxes.forEach((box, index) => (box.value = draft.names[index] ?? ""));
  form.querySelector(".primary").textContent = draft.changes ? words.change : words.start;
  error.hidden = true;
}

function showGame(wanted) {
  const { seatings, ends_by: endsBy, is_other: isOther } = games[game.value];
  seating.replaceChildren(...Object.entries(seatings).map(([key, { label }]) => new Option(label, key)));
  seating.value = wanted in seatings ? wanted : games[game.value].usual_seating;
  end.labels[0].textContent = endsBy === "hands" ? words.hands : isOther ? words.anyTarget : words.target;
  end.required = !isOther;
  end.max = games[game.value].longest;
  lowest.closest(".field").hidden = !isOther;
  showSeating();
}

function showSeating() {
  const inPairs = seating.value === "pairs";
  boxes.forEach((box, index) => {
    box.parentElement.hidden = index >= (inPairs ? 4 : Number(seating.value));
    const label = inPairs ? [words.ofPair, words.partner][index % 2] : words.player;
    box.labels[0].textContent = pads.fill(label, { number: (inPairs ? index >> 1 : index) + 1 });
  });
  // A typed target is kept when the number of players changes.
  if (end.value === end.defaultValue || end.dataset.game !== game.value) end.value = usual().end ?? "";
  end.defaultValue = usual().end ?? "";
  end.dataset.game = game.value;
}

function chosen() {
  const { rules, ends_by: endsBy, is_other: isOther } = games[game.value];
  const names = boxes.filter((box) => !box.parentElement.hidden).map((box) => box.value.trim());
  return {
    game: game.value,
    seating: seating.value,
    sides: seating.value === "pairs" ? [names.slice(0, 2), names.slice(2)] : names.map((name) => [name]),
    rules: { ...rules, [endsBy]: Number(end.value), lowest: isOther ? lowest.checked : rules.lowest },
  };
}

function objection(pad) {
  const names = pad.sides.flat().filter(Boolean);
  const twice = names.find((name, i) => names.findIndex((n) => n.toLowerCase() === name.toLowerCase()) < i);
  if (twice) return pads.fill(words.twice, { name: twice });
  if (pad.hands.some((hand) => hand.length !== pad.sides.length)) return words.otherSides;
  return pads.standing(pad).isImpossible ? words.pastTarget : "";
}

export function onClose(show) {
  const close = () => {
    drafts.remove(KEY);
    show();
  };
  form.querySelector("[data-cancel]").addEventListener("click", close);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [old, setUp] = [pads.read(), chosen()];
    const isChange = old?.hands.length && drafts.get(KEY)?.changes === old.id;
    const isSameTable = drafts.get(KEY)?.changes && old?.sides.length === setUp.sides.length;
    const pad = isChange ? { ...old, ...setUp } : pads.blank(setUp, old, isSameTable ? old.wins : undefined);
    error.textContent = objection(pad);
    error.hidden = !error.textContent;
    if (!error.hidden || !(isChange || pads.mayReplace(old, words.unsaved))) return;
    pads.write(pad);
    close();
  });
}

form.addEventListener("input", ({ target }) => {
  // Names that are typed already keep their places in the new game, if it seats them.
  if (target === game) showGame(boxes.some((box) => box.value) ? seating.value : undefined);
  if (target === seating) showSeating();
  const draft = { game: game.value, seating: seating.value, end: end.value, lowest: lowest.checked };
  drafts.set(KEY, { ...drafts.get(KEY), ...draft, names: boxes.map((box) => box.value) });
});

restore();
