// Lists the matches that were tapped on this device outside any league, the latest first.

import { html } from "./drawing.js";
import { store } from "../storage.js";

const kept = store("localStorage");
const matches = kept.keys("taps:alone:").map(kept.get);
const item = ({ title, url, at }) =>
  html("li", Object.assign(html("a", title), { href: url }), ` · ${new Date(at).toLocaleDateString()}`);

document.querySelector("#kept ul").append(...matches.sort((a, b) => b.at - a.at).map(item));
document.getElementById("kept").hidden = !matches.length;
