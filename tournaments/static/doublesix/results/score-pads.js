// The score pad that this browser holds. Every change reads it from storage first, so tabs agree.
//
// A pad stores its `hands` as they were typed. Wipes are derived, so correcting a hand can move a wipe.

import * as scoring from "./scoring-rules.js";
import { newId, store } from "../storage.js";

const KEY = "score-card"; // Browsers hold their pads under this name.
const storage = store("localStorage");

export const read = () => storage.get(KEY);
export const write = (pad) => storage.set(KEY, pad);
export const fill = (text, facts) => text.replace(/\{(\w+)\}/g, (_, name) => facts[name]);

// Returns an empty pad. It holds the pad that it replaces, so that starting again can be undone.
export function blank(setUp, old, wins = setUp.sides.map(() => 0)) {
  const previous = old?.hands.length ? { ...old, previous: null } : old?.previous;
  return { ...setUp, id: newId(), wins, previous, hands: [], typed: [], mending: null, saves: {} };
}

export const linesOf = ({ hands, rules }) =>
  hands.reduce((lines, points) => [...lines, scoring.lineFor(points, lines, rules)], []);

// Returns how the match stands after `count` hands.
export const standing = (pad, count = pad.hands.length, lines = linesOf(pad)) =>
  scoring.standing(lines.slice(0, count), pad.rules, pad.sides);

export const namesOf = ({ sides }, unnamed) =>
  sides.map((side, index) => side.filter(Boolean).join(" + ") || fill(unnamed, { number: index + 1 }));

// These give the query string and the data for saving a pad to a league.
export const saveQuery = ({ game, rules }) => `?game=${game}${rules.lowest ? "&wins=lowest" : ""}`;
export const forSaving = (pad) => ({ ...contents(pad), played_at: pad.playedAt, version: versionOf(pad) });

const contents = (pad) => ({
  id: pad.id,
  game: pad.game,
  sides: pad.sides.map((side) => side.filter(Boolean)),
  in_pairs: pad.seating === "pairs",
  lowest_wins: pad.rules.lowest,
  end: pad.rules.hands || pad.rules.target || null,
  hands: linesOf(pad),
});

// A checksum of all that a league is sent. A pad's `saves` have the one that each league took.
const versionOf = (pad) =>
  [...JSON.stringify(contents(pad))].reduce((sum, each) => (sum * 257 + each.codePointAt(0)) % (2 ** 40 - 87), 0);

// Names the leagues that hold the pad as it is now, and those that hold an earlier version.
export function savedIn(pad) {
  const [saves, version] = [Object.values(pad.saves ?? {}), versionOf(pad)];
  const names = (isCurrent) => saves.filter((save) => (save.version === version) === isCurrent).map(({ name }) => name);
  return { current: names(true), outdated: names(false) };
}

// Says whether the pad holds a result that no league has, or that a league has wrong.
export function wantsSaving(pad) {
  const { current, outdated } = savedIn(pad);
  return pad.hands.length > 0 && (!current.length || outdated.length > 0);
}

// Asks before a finished match that is not saved makes way for another.
export const mayReplace = (pad, question) => !pad || !standing(pad).isWon || !wantsSaving(pad) || confirm(question);
