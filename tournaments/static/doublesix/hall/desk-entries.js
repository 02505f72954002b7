// Keeps the desk's unsent entries in localStorage, so that closing the tab does not lose them.
//
// Each entry has its own key, so that two tabs never overwrite each other's entries.

import { newId, store } from "../storage.js";

const storage = store("localStorage");

export const read = storage.get;
export const write = storage.set;
export const forget = storage.remove;

export const keysOf = (event) =>
  storage.keys(`desk-entry:${event}:`).sort((one, other) => read(one).place - read(other).place);

// Adds the entry to the end of the queue, and returns its key.
export function add(event, entry) {
  const key = `desk-entry:${event}:${newId()}`;
  const last = keysOf(event).at(-1);
  write(key, { ...entry, place: last ? read(last).place + 1 : 0 });
  return key;
}
