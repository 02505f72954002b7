// The score card's page: adding, mending and undoing hands, and saying who wins.

import * as cards from "./score-pads.js";
import * as setUp from "./score-set-up.js";

const place = document.getElementById("card");
const words = place.dataset;
const one = (selector) => place.querySelector(selector);
const boxes = () => [...place.querySelectorAll("input")];
const namesOf = (card) => cards.namesOf(card, card.seating === "pairs" ? words.pair : words.player);
const scoresOf = (card, scores) => namesOf(card).map((name, side) => `${name} ${scores[side]}`).join(", ");

// Screen readers say a text again whenever it is set.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function show() {
  const card = cards.read();
  place.hidden = setUp.isOpen();
  document.getElementById("set-up").hidden = !place.hidden;
  document.querySelector("[data-cancel]").hidden = !card;
  if (place.hidden) return;
  const now = cards.standing(card);
  const { hands, rules, mending } = card;
  const ending = rules.hands ? words.hands : rules.exact ? words.exactly : rules.target ? words.target : "";
  const about = [cards.fill(ending, rules), rules.lowest && words.lowest, rules.wipes && words.sixLove];
  one("h2").textContent = setUp.games[card.game].title;
  one("[data-about]").textContent = about.filter(Boolean).join(" · ");
  setText(one("[data-verdict]"), verdict(card, now));
  place.classList.toggle("over", now.isWon && !mending);
  place.classList.toggle("many", card.sides.length > 4);
  one("legend").textContent = cards.fill(mending ? words.mend : words.hand, {
    number: (mending?.index ?? hands.length) + 1,
  });
  showSides(card, now);
  showHands(card);
  const shown = {
    add: !mending && !now.isWon,
    mend: mending,
    again: !mending && (now.isWon || (hands.length && !ending)),
    undo: !mending && hands.length,
    back: !hands.length && card.previous,
    save: hands.length && !card.isSaved,
    saved: card.isSaved,
    wipes: rules.wipes && !now.isWon,
    hands: hands.length,
  };
  for (const part of place.querySelectorAll("[data-if]")) part.hidden = !shown[part.dataset.if];
  one("[data-if=save]").search = cards.saveQuery(card);
}

function verdict(card, { sums, ahead, isAtEnd, isWon }) {
  const lines = cards.linesOf(card);
  const wonAt = lines.findIndex((_, index) => cards.standing(card, index + 1, lines).isWon) + 1;
  if (wonAt && wonAt < lines.length) return cards.fill(words.wonEarlier, { number: wonAt });
  const facts = { name: namesOf(card)[ahead[0]], score: sums[ahead[0]] };
  if (isWon) return cards.fill(card.seating === "pairs" ? words.pairWins : words.wins, facts);
  if (isAtEnd) return words.level;
  return lines.at(-1)?.some((points) => points < 0) ? words.wiped : "";
}

function showSides(card, { sums, ahead, isWon }) {
  const list = one(".score-sides");
  // The rows are kept where they can be, so that the focus and a phone's keyboard stay.
  if (list.children.length !== sums.length) {
    list.replaceChildren(...sums.map(() => one("template").content.cloneNode(true)));
  }
  const { rules, mending } = card;
  namesOf(card).forEach((name, side) => {
    const row = list.children[side];
    const [box, bar] = [row.querySelector("input"), row.querySelector("progress")];
    const isAhead = ahead.length === 1 && ahead[0] === side;
    const wins = card.wins[side] + (isWon && isAhead ? 1 : 0);
    const notes = [
      rules.target && !rules.lowest && !isWon && cards.fill(words.needs, { points: Math.max(0, rules.target - sums[side]) }),
      rules.lowest && isAhead && !isWon && words.ahead,
      card.wins.some(Boolean) && cards.fill(words.matches, { wins }),
    ];
    row.classList.toggle("ahead", isAhead);
    row.querySelector("span").textContent = name;
    row.querySelector("small").textContent = notes.filter(Boolean).join(" · ");
    row.querySelector("b").textContent = sums[side];
    Object.assign(bar, { hidden: !rules.target, max: rules.target || 1, value: sums[side] });
    box.ariaLabel = cards.fill(words.pointsOf, { name });
    box.enterKeyHint = rules.lowest && side < sums.length - 1 ? "next" : "done";
    box.hidden = isWon && !mending;
    const typed = (mending ?? card).typed[side] ?? "";
    if (box.value !== typed) box.value = typed;
  });
}

function showHands(card) {
  const cell = (tag, text, scope) => Object.assign(document.createElement(tag), { textContent: text, scope });
  const head = one("thead tr");
  head.replaceChildren(head.firstElementChild, ...namesOf(card).map((name) => cell("th", name, "col")));
  const body = one("tbody");
  body.replaceChildren();
  cards.linesOf(card).forEach((line, index) => {
    const button = cell("button", index + 1);
    button.ariaLabel = cards.fill(words.mend, { number: index + 1 });
    Object.assign(button.dataset, { does: "mend", index });
    const row = body.insertRow(0);
    row.append(cell("th", "", "row"), ...line.map((points) => cell("td", points)));
    row.firstChild.append(button);
    row.classList.toggle("mending", index === card.mending?.index);
  });
}

function refuse(text) {
  one("[role=alert]").textContent = text;
  one("[role=alert]").hidden = !text;
}

function keep(card, news = "") {
  cards.write(card);
  refuse("");
  show();
  one("[data-news]").textContent = news && `${news} ${scoresOf(card, cards.standing(card).sums)}.`;
  if (!place.contains(document.activeElement) || !document.activeElement.offsetParent) one("h2").focus();
}

const withHands = (card, hands) => ({ ...card, hands, mending: null, isSaved: false });

// Empty boxes add nothing, so a second tap does no harm. A hand worth nothing is typed as 0.
function enter(card) {
  const typed = boxes().map((box) => box.value.trim());
  if (!typed.some(Boolean)) return card.mending && refuse(words.empty);
  const wrong = typed.findIndex((text) => !/^\d{0,4}$/.test(text));
  if (wrong >= 0) {
    boxes()[wrong].focus();
    return refuse(cards.fill(words.notPoints, { name: namesOf(card)[wrong] }));
  }
  const index = card.mending?.index ?? card.hands.length;
  if (index >= Number(words.mostHands)) return refuse(words.full);
  const next = withHands(card, [...card.hands]);
  next.hands[index] = typed.map(Number);
  if (cards.standing(next).isImpossible) return refuse(cards.fill(words.tooMany, card.rules));
  if (!card.mending) Object.assign(next, { typed: [], playedAt: new Date() });
  if (card.rules.lowest && boxes().includes(document.activeElement)) boxes()[0].focus();
  keep(next, cards.fill(words.written, { number: index + 1 }));
}

function remove(card, index) {
  const news = cards.fill(words.removed, { number: index + 1, points: card.hands[index].join("–") });
  keep(withHands(card, card.hands.filter((_, each) => each !== index)), news);
}

function openSetUp(card, changes) {
  setUp.open(card, changes);
  show();
  document.querySelector("#set-up select").focus();
}

const ACTIONS = {
  undo: (card) => remove(card, card.hands.length - 1),
  remove: (card) => remove(card, card.mending.index),
  cancel: (card) => keep({ ...card, mending: null }),
  back: (card) => keep(card.previous),
  change: (card) => openSetUp(card, true),
  new: (card) => openSetUp(card, false),
  mend(card, { index }) {
    const typed = card.hands[index].map((points) => (points ? String(points) : ""));
    keep({ ...card, mending: { index: Number(index), typed } });
    boxes()[Math.max(0, typed.findIndex(Boolean))].focus();
  },
  again(card) {
    const { ahead } = cards.standing(card);
    const wins = card.wins.map((count, side) => (ahead.length === 1 && ahead[0] === side ? count + 1 : count));
    keep(cards.blank(card, card, wins));
  },
};

place.addEventListener("click", ({ target: { dataset }, detail: clicks }) => {
  if (clicks < 2) ACTIONS[dataset.does]?.(cards.read(), dataset);
});
place.addEventListener("submit", (event) => {
  event.preventDefault();
  enter(cards.read());
});
place.addEventListener("input", () => {
  const card = cards.read();
  (card.mending ?? card).typed = boxes().map((box) => box.value);
  cards.write(card);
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

if (location.hash === `#saved-${cards.read()?.id}`) {
  cards.write({ ...cards.read(), isSaved: true });
  history.replaceState(null, "", location.pathname);
}
show();
