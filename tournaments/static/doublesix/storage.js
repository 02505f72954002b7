// What a page keeps in the browser. Where a browser stores nothing, it lasts as long as the page.

export function store(kind) {
  let storage = {};
  try {
    window[kind].setItem("works", "yes");
    storage = window[kind];
  } catch {
    // The plain object stands in.
  }
  return {
    get: (key) => JSON.parse(storage[key] ?? "null"),
    set: (key, value) => (storage[key] = JSON.stringify(value)),
    remove: (key) => delete storage[key],
    keys: (prefix) => Object.keys(storage).filter((key) => key.startsWith(prefix)),
  };
}
