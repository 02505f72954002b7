// What a replay adds for a bot's author. The server sends these choices to nobody else.

import { html } from "./drawing.js";

const $ = (id) => document.getElementById(id);

// Makes the lines that go under a move in the list.
export function briefly(choices = []) {
  const line = (text, className) => Object.assign(html("em", text), { className });
  return choices.flatMap(({ about, output }) => [line(about, "remark"), ...(output ? [line(output.slice(0, 200), "remark printed")] : [])]);
}

export function showChoices(choices = []) {
  if (!$("own-bot")) return;
  $("not-asked").hidden = choices.length > 0;
  $("bot-moves").replaceChildren(...choices.map(drawChoice));
}

let isViewOpen = false;

function drawChoice(choice) {
  const node = $("bot-move").content.firstElementChild.cloneNode(true);
  for (const part of ["about", "output", "view", "command", "caveat"]) {
    Object.assign(node.querySelector(`.${part}`), { textContent: choice[part], hidden: !choice[part] });
  }
  const [details, button] = [node.querySelector("details"), node.querySelector("button")];
  details.open = isViewOpen;
  details.addEventListener("toggle", () => (isViewOpen = details.open));
  button.addEventListener("click", async () => {
    if (await copy(node.querySelector(".command"))) button.textContent = button.dataset.copied;
  });
  return node;
}

// A page without HTTPS has no `navigator.clipboard`.
async function copy(node) {
  try {
    await navigator.clipboard.writeText(node.textContent);
    return true;
  } catch {
    getSelection().selectAllChildren(node);
    return document.execCommand("copy");
  }
}
