// The score sheets that this phone holds, and getting them to the desk.
//
// A sheet belongs to its match, not to a tab or a table code, so every change reads it from storage first.
// Its `state` is "unsent", "due", "sent" or "refused". Editing its lines makes it "unsent" again.
// A sent sheet has `news` if the desk has since stored something else, or undone its pairing.

import { fetchWithin, retry } from "../network.js";
import { newId, store } from "../storage.js";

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
  const blank = { sender: newId(), sequence: 0, lines: [], typed: [], state: "unsent", at: Date.now() };
  storage.set(key, { ...blank, ...read(key), ...about });
  return key;
}

export function edit(key, act) {
  change(key, (sheet) => {
    act(sheet);
    // The sequence number rises, so that the response to an earlier version is ignored.
    Object.assign(sheet, { state: "unsent", sequence: sheet.sequence + 1, note: "", news: "" });
  });
}

async function post({ url, match, revision, sender, sequence, lines, state }) {
  const body = JSON.stringify({ match, revision, sender, sequence, lines, was_sent: state === "sent" });
  const answer = await fetchWithin(15, url, { method: "POST", body });
  if (answer.status >= 500) throw new Error(answer.statusText);
  return { status: answer.status, ...(await answer.json()) };
}

const onTheirWay = new Set();

export const deliver = (key) => retry(RETRY_SECONDS, () => tryToDeliver(key));

// Returns false if the sheet has to be sent again.
async function tryToDeliver(key) {
  const { state, sequence } = read(key);
  if (state !== "due" || onTheirWay.has(key)) return true;
  onTheirWay.add(key);
  let outcome = { note: "offline" };
  try {
    const { status, detail } = await post(read(key));
    // A sheet whose code was revoked stays due: the table's new code will send it.
    if (status === 404) outcome = { note: "revoked" };
    else outcome = { state: status === 200 ? "sent" : "refused", note: "", detail };
  } catch {
    // It stays due.
  }
  onTheirWay.delete(key);
  if (read(key).sequence !== sequence) return tryToDeliver(key);
  if (read(key).state === "due") change(key, (sheet) => Object.assign(sheet, outcome));
  return read(key).state !== "due";
}

const latestQuestion = new Map();

async function askForNews(key) {
  const question = Symbol();
  latestQuestion.set(key, question);
  const isWanted = () => latestQuestion.get(key) === question && read(key).state === "sent";
  const answer = await retry(RETRY_SECONDS, () => !isWanted() || post(read(key)).catch(() => null));
  // The server tells a revoked code nothing, so the phone keeps the last news that it had.
  if (!isWanted() || answer.status === 404) return;
  const news = answer.status === 409 ? answer.detail : "";
  const isSettled = answer.status === 409 || answer.is_confirmed;
  change(key, (sheet) => Object.assign(sheet, { news, isSettled }));
}

// Asks for the status of each sent sheet, except the one on the screen. The desk may correct a result
// that it has confirmed, so this also asks about the settled sheets of the last two rounds.
export function followUp(event, shownKey) {
  const keys = keysOf(event);
  const lastRound = Math.max(...keys.map((key) => read(key).round));
  for (const key of keys) {
    if (key !== shownKey && (!read(key).isSettled || read(key).round >= lastRound - 1)) askForNews(key);
  }
}

for (const key of storage.keys("sheet:")) {
  if (read(key).at < Date.now() - DAYS_KEPT * 24 * 3600 * 1000) storage.remove(key);
}
addEventListener("storage", () => dispatchEvent(new Event("sheets-changed")));
