// Lists the matches that were tapped on this device outside any league, the latest first.
// A new match gets an id, which keeps it apart from others of the same players.

import { html } from "./drawing.js";
import { newId, store } from "../storage.js";

const kept = store("localStorage");
const matches = kept.keys("taps:alone:").map(kept.get);
const item = ({ title, url, at }) =>
  html("li", Object.assign(html("a", title), { href: url }), ` · ${new Date(at).toLocaleString([], { dateStyle: "short", timeStyle: "short" })}`);

document.querySelector("#kept ul").append(...matches.sort((a, b) => b.at - a.at).map(item));
document.getElementById("kept").hidden = !matches.length;

const id = document.querySelector("main [name=id]");
id.form.addEventListener("submit", () => (id.value = newId()));
