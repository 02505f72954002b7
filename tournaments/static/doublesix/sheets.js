// The score sheets that this phone holds, and getting them to the desk.
//
// A sheet belongs to its match, not to a tab or a card: every change reads it from storage first.
// Its `state` is "unsent", "due", "sent" or "refused", and is always about its present lines.

import { store } from "./storage.js";

const RETRY_SECONDS = 3;
const DAYS_KEPT = 7;
const storage = store("localStorage");

export const read = storage.get;
export const keysOf = (event) => storage.keys(`sheet:${event}:`);

export function change(key, act) {
  const sheet = read(key);
  act(sheet);
  storage.set(key, sheet);
  dispatchEvent(new Event("sheets-changed"));
}

export function open(event, about) {
  const key = `sheet:${event}:${about.match}:${about.revision}`;
  const sender = [...crypto.getRandomValues(new Uint32Array(3))].join("-");
  const blank = { sender, sequence: 0, lines: [], typed: [], state: "unsent", at: Date.now() };
  storage.set(key, { ...blank, ...read(key), ...about });
  return key;
}

export function edit(key, act) {
  change(key, (sheet) => {
    act(sheet);
    // A new number, so that the answer to an earlier send is not taken for this one's.
    Object.assign(sheet, { state: "unsent", sequence: sheet.sequence + 1, note: "" });
  });
}

const onTheirWay = new Set();

export async function deliver(key) {
  const { state, url, match, revision, sender, sequence, lines } = read(key);
  if (state !== "due" || onTheirWay.has(key)) return;
  onTheirWay.add(key);
  let outcome = { note: "offline" };
  try {
    const body = JSON.stringify({ match, revision, sender, sequence, lines });
    const answer = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout?.(15000) });
    if (answer.status >= 500) throw new Error(answer.statusText);
    const { detail } = await answer.json();
    // A sheet whose card was revoked stays due: the table's new card will send it.
    if (answer.status === 404) outcome = { note: "revoked" };
    else outcome = { state: answer.ok ? "sent" : "refused", note: "", detail };
  } catch {
    // It stays due.
  }
  onTheirWay.delete(key);
  const isTheSame = read(key).sequence === sequence;
  if (isTheSame && read(key).state === "due") change(key, (sheet) => Object.assign(sheet, outcome));
  setTimeout(() => deliver(key), isTheSame ? 1000 * RETRY_SECONDS * (0.5 + Math.random()) : 0);
}

for (const key of storage.keys("sheet:")) {
  if (read(key).at < Date.now() - DAYS_KEPT * 24 * 3600 * 1000) storage.remove(key);
}
addEventListener("storage", () => dispatchEvent(new Event("sheets-changed")));
