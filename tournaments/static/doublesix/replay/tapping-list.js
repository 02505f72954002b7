// Lists the matches that were tapped on this device outside any league, the latest first.
// A new match gets an id, which keeps it apart from others of the same players.

import { html } from "./drawing.js";
import { newId, store } from "../storage.js";

const kept = store("localStorage");
const matches = kept.keys("taps:alone:").map(kept.get);
const when = (at) => new Date(at).toLocaleString(document.documentElement.lang, { dateStyle: "short", timeStyle: "medium" });
const item = ({ title, url, at, scores }) =>
  html("li", Object.assign(html("a", title), { href: url }), `${scores ? ` · ${scores.join("–")}` : ""} · ${when(at)}`);

document.querySelector("#kept ul").append(...matches.sort((a, b) => b.at - a.at).map(item));
document.getElementById("kept").hidden = !matches.length;

const id = document.querySelector("main [name=id]");
id.form.addEventListener("submit", () => (id.value = newId()));
