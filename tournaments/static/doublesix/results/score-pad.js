// The score pad's page. It adds, corrects and undoes hands, and says who wins.

import * as pads from "./score-pads.js";
import * as setUp from "./score-set-up.js";

const place = document.getElementById("pad");
const words = place.dataset;
const one = (selector) => place.querySelector(selector);
const boxes = () => [...place.querySelectorAll("input")];
const namesOf = (pad) => pads.namesOf(pad, pad.seating === "pairs" ? words.pair : words.player);
const scoresOf = (pad, scores) => namesOf(pad).map((name, side) => `${name} ${scores[side]}`).join(", ");

// Sets a text only if it has changed, since a screen reader reads it out whenever it is set.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function show() {
  const pad = pads.read();
  place.hidden = setUp.isOpen();
  document.getElementById("set-up").hidden = !place.hidden;
  document.querySelector("[data-cancel]").hidden = !pad;
  if (place.hidden) return;
  const now = pads.standing(pad);
  const { hands, rules, mending } = pad;
  const ending = rules.hands ? words.hands : rules.exact ? words.exactly : rules.target ? words.target : "";
  const about = [pads.fill(ending, rules), rules.lowest && words.lowest, rules.wipes && words.sixLove];
  one("h2").textContent = setUp.games[pad.game].title;
  one("[data-about]").textContent = about.filter(Boolean).join(" · ");
  setText(one("[data-verdict]"), verdict(pad, now));
  place.classList.toggle("over", now.isWon && !mending);
  place.classList.toggle("many", pad.sides.length > 4);
  one("legend").textContent = pads.fill(mending ? words.mend : words.hand, {
    number: (mending?.index ?? hands.length) + 1,
  });
  showSides(pad, now);
  showHands(pad);
  const { current, outdated } = pads.savedIn(pad);
  // The site's word that the pad was saved holds only until the pad changes.
  if (!current.length) document.querySelector("#messages .success")?.remove();
  const leadsWithSave = now.isWon && !mending && pads.wantsSaving(pad);
  const shown = {
    add: !mending && !now.isWon,
    mend: mending,
    again: !mending && (now.isWon || (hands.length && !ending)),
    undo: !mending && hands.length,
    back: !hands.length && pad.previous,
    saveFirst: leadsWithSave,
    save: pads.wantsSaving(pad) && !leadsWithSave,
    saved: hands.length && !pads.wantsSaving(pad),
    outdated: outdated.length,
    wipes: rules.wipes && !now.isWon,
    hands: hands.length,
  };
  for (const part of place.querySelectorAll("[data-if]")) part.hidden = !shown[part.dataset.if];
  for (const link of place.querySelectorAll("[data-saves]")) link.search = pads.saveQuery(pad);
  one("[data-does=again]").classList.toggle("primary", !leadsWithSave);
  setText(one("p[data-if=saved]"), pads.fill(words.savedIn, { leagues: current.join(", ") }));
  setText(one("[data-if=outdated]"), pads.fill(words.outdatedIn, { leagues: outdated.join(", ") }));
}

function verdict(pad, { sums, ahead, isAtEnd, isWon }) {
  const lines = pads.linesOf(pad);
  const wonAt = lines.findIndex((_, index) => pads.standing(pad, index + 1, lines).isWon) + 1;
  if (wonAt && wonAt < lines.length) return pads.fill(words.wonEarlier, { number: wonAt });
  const facts = { name: namesOf(pad)[ahead[0]], score: sums[ahead[0]] };
  if (isWon) return pads.fill(pad.seating === "pairs" ? words.pairWins : words.wins, facts);
  if (isAtEnd) return words.level;
  return lines.at(-1)?.some((points) => points < 0) ? words.wiped : "";
}

function showSides(pad, { sums, ahead, isWon }) {
  const list = one(".score-sides");
  // The rows are kept where they can be, so that the focus and a phone's keyboard stay.
  if (list.children.length !== sums.length) {
    list.replaceChildren(...sums.map(() => one("template").content.cloneNode(true)));
  }
  const { rules, mending } = pad;
  namesOf(pad).forEach((name, side) => {
    const row = list.children[side];
    const [box, bar] = [row.querySelector("input"), row.querySelector("progress")];
    const isAhead = ahead.length === 1 && ahead[0] === side;
    const wins = pad.wins[side] + (isWon && isAhead ? 1 : 0);
    const notes = [
      rules.target && !rules.lowest && !isWon && pads.fill(words.needs, { points: Math.max(0, rules.target - sums[side]) }),
      rules.lowest && isAhead && !isWon && words.ahead,
      pad.wins.some(Boolean) && pads.fill(words.matches, { wins }),
    ];
    row.classList.toggle("ahead", isAhead);
    row.querySelector("span").textContent = name;
    row.querySelector("small").textContent = notes.filter(Boolean).join(" · ");
    row.querySelector("b").textContent = sums[side];
    Object.assign(bar, { hidden: !rules.target, max: rules.target || 1, value: sums[side] });
    box.ariaLabel = pads.fill(words.pointsOf, { name });
    box.enterKeyHint = rules.lowest && side < sums.length - 1 ? "next" : "done";
    box.hidden = isWon && !mending;
    const typed = (mending ?? pad).typed[side] ?? "";
    if (box.value !== typed) box.value = typed;
  });
}

function showHands(pad) {
  const cell = (tag, text, scope) => Object.assign(document.createElement(tag), { textContent: text, scope });
  const head = one("thead tr");
  head.replaceChildren(head.firstElementChild, ...namesOf(pad).map((name) => cell("th", name, "col")));
  const body = one("tbody");
  body.replaceChildren();
  pads.linesOf(pad).forEach((line, index) => {
    const button = cell("button", index + 1);
    button.ariaLabel = pads.fill(words.mend, { number: index + 1 });
    Object.assign(button.dataset, { does: "mend", index });
    const row = body.insertRow(0);
    row.append(cell("th", "", "row"), ...line.map((points) => cell("td", points)));
    row.firstChild.append(button);
    row.classList.toggle("mending", index === pad.mending?.index);
  });
}

function refuse(text) {
  one("[role=alert]").textContent = text;
  one("[role=alert]").hidden = !text;
}

function keep(pad, news = "") {
  pads.write(pad);
  refuse("");
  show();
  one("[data-news]").textContent = news && `${news} ${scoresOf(pad, pads.standing(pad).sums)}.`;
  if (!place.contains(document.activeElement) || !document.activeElement.offsetParent) one("h2").focus();
}

const withHands = (pad, hands) => ({ ...pad, hands, mending: null });

// Empty boxes add nothing, so a second tap does no harm. A hand worth nothing is typed as 0.
function enter(pad) {
  const typed = boxes().map((box) => box.value.trim());
  if (!typed.some(Boolean)) return pad.mending && refuse(words.empty);
  const wrong = typed.findIndex((text) => !/^\d{0,4}$/.test(text));
  if (wrong >= 0) {
    boxes()[wrong].focus();
    return refuse(pads.fill(words.notPoints, { name: namesOf(pad)[wrong] }));
  }
  const index = pad.mending?.index ?? pad.hands.length;
  if (index >= Number(words.mostHands)) return refuse(words.full);
  const next = withHands(pad, [...pad.hands]);
  next.hands[index] = typed.map(Number);
  if (pads.standing(next).isImpossible) return refuse(pads.fill(words.tooMany, pad.rules));
  if (!pad.mending) Object.assign(next, { typed: [], playedAt: new Date() });
  if (pad.rules.lowest && boxes().includes(document.activeElement)) boxes()[0].focus();
  keep(next, pads.fill(words.written, { number: index + 1 }));
}

function remove(pad, index) {
  const news = pads.fill(words.removed, { number: index + 1, points: pad.hands[index].join("–") });
  keep(withHands(pad, pad.hands.filter((_, each) => each !== index)), news);
}

function openSetUp(pad, changes) {
  setUp.open(pad, changes);
  show();
  document.querySelector("#set-up select").focus();
}

const ACTIONS = {
  undo: (pad) => remove(pad, pad.hands.length - 1),
  remove: (pad) => remove(pad, pad.mending.index),
  cancel: (pad) => keep({ ...pad, mending: null }),
  back: (pad) => keep(pad.previous),
  change: (pad) => openSetUp(pad, true),
  new: (pad) => openSetUp(pad, false),
  mend(pad, { index }) {
    const typed = pad.hands[index].map((points) => (points ? String(points) : ""));
    keep({ ...pad, mending: { index: Number(index), typed } });
    boxes()[Math.max(0, typed.findIndex(Boolean))].focus();
  },
  again(pad) {
    if (!pads.mayReplace(pad, words.unsaved)) return;
    const { ahead } = pads.standing(pad);
    const wins = pad.wins.map((count, side) => (ahead.length === 1 && ahead[0] === side ? count + 1 : count));
    keep(pads.blank(pad, pad, wins));
  },
};

place.addEventListener("click", ({ target: { dataset }, detail: clicks }) => {
  if (clicks < 2) ACTIONS[dataset.does]?.(pads.read(), dataset);
});
place.addEventListener("submit", (event) => {
  event.preventDefault();
  enter(pads.read());
});
place.addEventListener("input", () => {
  const pad = pads.read();
  (pad.mending ?? pad).typed = boxes().map((box) => box.value);
  pads.write(pad);
});
// Where the lowest wins, nearly everyone scores in each hand, so Enter goes on to the next name.
place.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.enterKeyHint !== "next") return;
  event.preventDefault();
  boxes()[boxes().indexOf(event.target) + 1].focus();
});
setUp.onClose(() => {
  refuse("");
  one("[data-news]").textContent = "";
  show();
  one("h2").focus();
});
addEventListener("storage", show);
addEventListener("pageshow", show);

const { saved, league, name, version } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
if (saved && saved === pads.read()?.id) {
  const pad = pads.read();
  pads.write({ ...pad, saves: { ...pad.saves, [league]: { name, version: Number(version) } } });
  history.replaceState(null, "", location.pathname);
}
show();
