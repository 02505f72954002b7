// Small comforts. Every page works without them.

import "./live.js";

// Show only the options that the chosen format has.
const format = document.querySelector("select[name=format]");
function showOptions() {
  for (const option of document.querySelectorAll("[data-formats]")) {
    option.hidden = !option.dataset.formats.split(" ").includes(format.value);
    // What was typed for another format must not be sent unseen.
    for (const field of option.querySelectorAll("input, select")) field.disabled = option.hidden;
  }
}
if (format) {
  format.addEventListener("change", showOptions);
  showOptions();
}

// A new league is most likely in the time zone of whoever makes it.
const zone = document.querySelector("[data-local-time-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone?.value === "UTC" && [...zone.options].some((option) => option.value === here)) {
  zone.value = here;
}
