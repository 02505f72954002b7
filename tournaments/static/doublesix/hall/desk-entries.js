// The desk's entries that are not stored yet. They outlast the tab in which they were typed.
//
// Each has a key of its own, so that two tabs never overwrite each other's.

import { store } from "../storage.js";

const storage = store("localStorage");

export const read = storage.get;
export const write = storage.set;
export const forget = storage.remove;

export const keysOf = (event) =>
  storage.keys(`desk-entry:${event}:`).sort((one, other) => read(one).place - read(other).place);

// Puts the entry at the end of the line, and returns its key.
export function add(event, entry) {
  const key = `desk-entry:${event}:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  const last = keysOf(event).at(-1);
  write(key, { ...entry, place: last ? read(last).place + 1 : 0 });
  return key;
}
