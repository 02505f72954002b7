// What every page loads: live updates, and small aids to forms that also work without them.

import "./live.js";

// Show only the options that the chosen format has.
const format = document.querySelector("select[name=format]");
function showOptions() {
  for (const option of document.querySelectorAll("[data-formats]")) {
    option.hidden = !option.dataset.formats.split(" ").includes(format.value);
    // Disable the hidden fields, so that the form does not send them.
    for (const field of option.querySelectorAll("input, select")) field.disabled = option.hidden;
  }
}
if (format) {
  format.addEventListener("change", showOptions);
  addEventListener("pageshow", showOptions); // The Back button restores a menu without a change event.
  showOptions();
}

// Show only the house rules that the chosen game has, each with that game's values.
const game = document.querySelector("select[name=game]");
const rulesByGame = JSON.parse(document.getElementById("rules-by-game")?.textContent ?? "null");
function showRules() {
  for (const row of document.querySelectorAll("[data-rule]")) {
    const field = row.querySelector("input, select");
    const rule = rulesByGame[game.value]?.[field.name];
    row.hidden = field.disabled = !rule;
    if (!rule) continue;
    const [usual, ...others] = field.options ?? [];
    if (usual) usual.text = rule.usual;
    else field.placeholder = rule.usual;
    for (const option of others) {
      option.hidden = option.disabled = !rule.values.includes(option.value);
      if (option.hidden && option.selected) field.value = "";
    }
  }
}
if (rulesByGame) {
  game.addEventListener("change", showRules);
  addEventListener("pageshow", showRules);
  showRules();
}

// A new league is most likely in the time zone of whoever makes it.
const zone = document.querySelector("[data-local-time-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone?.value === "UTC" && [...zone.options].some((option) => option.value === here)) {
  zone.value = here;
}

// Share a link, or copy it where the browser cannot share.
for (const share of document.querySelectorAll("[data-share]")) {
  const { share: url, copied } = share.dataset;
  share.hidden = !navigator.share && !navigator.clipboard;
  share.addEventListener("click", async () => {
    if (navigator.share) return navigator.share({ url }).catch(() => null); // Cancelling rejects.
    await navigator.clipboard.writeText(url);
    share.textContent = copied;
  });
}

// Come back when the site has started again. This is here because a browser has this file already,
// and might be too late to fetch another.
async function comeBack() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 204) location.replace(location.href);
  else setTimeout(comeBack, 1000);
}
if (document.querySelector("[data-restarting]")) setTimeout(comeBack, 1000);

document.querySelector("[data-pressed-at-once]")?.click();
