// Stores JSON in localStorage or sessionStorage. If the browser refuses, values last as long as the page.

export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].join("-");

export function store(kind) {
  let storage = {};
  try {
    window[kind].setItem("works", "yes");
    storage = window[kind];
  } catch {
    // Keep the plain object as the storage.
  }
  return {
    get: (key) => JSON.parse(storage[key] ?? "null"),
    set: (key, value) => (storage[key] = JSON.stringify(value)),
    remove: (key) => delete storage[key],
    keys: (prefix) => Object.keys(storage).filter((key) => key.startsWith(prefix)),
  };
}
