// Keeps the addresses of a visitor's seats on this device, and lists them where a game is chosen.
// A seat that belongs to an account is not kept, since others may use the computer afterwards.

import { fetchWithin } from "../network.js";
import { store } from "../storage.js";

const MOST_ROOMS = 24;
const TIMEOUT_SECONDS = 10;
const PREFIX = "room ";
const kept = store("localStorage");

// Rooms in play come first, and then the latest.
function rooms() {
  const all = kept.keys(PREFIX).map((key) => ({ key, ...kept.get(key) }));
  return all.sort((a, b) => a.isOver - b.isOver || b.seenAt - a.seenAt);
}

function remember(table) {
  const { address, title, hasAccount } = table.dataset;
  if (hasAccount) return kept.remove(PREFIX + address);
  table.addEventListener("room:news", ({ detail: { labels: names, is_over, status } }) => {
    kept.set(PREFIX + address, { address, title, names, isOver: is_over || status === "void", seenAt: Date.now() });
    for (const { key } of rooms().slice(MOST_ROOMS)) kept.remove(key);
  });
}

function list(section) {
  for (const { key, address, title, names, isOver, seenAt } of rooms()) {
    const row = section.querySelector("template").content.firstElementChild.cloneNode(true);
    const forget = () => {
      kept.remove(key);
      row.remove();
      section.hidden = !rooms().length;
    };
    row.querySelector("a").href = address;
    row.querySelector("b").textContent = title;
    row.querySelector(`[data-is-over=${!isOver}]`).remove();
    row.querySelector(".names").textContent = names.join(", ");
    row.querySelector("time").textContent = new Date(seenAt).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
    row.querySelector("button").addEventListener("click", forget);
    section.querySelector("ul").append(row);
    section.hidden = false;
    // Asking for the table itself would count as coming back to it.
    fetchWithin(TIMEOUT_SECONDS, `${address}record/`, { method: "HEAD" }).then(({ status }) => status === 404 && forget(), () => null);
  }
}

const table = document.getElementById("room");
if (table) remember(table);
else list(document.getElementById("remembered"));
