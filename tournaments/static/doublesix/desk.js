// Entering scores by keyboard alone: table, score, score, with Enter after each.

const form = () => document.getElementById("entry");
const inputs = () => [...form().querySelectorAll(".field:not([hidden]) input")];
const labels = [...(form()?.querySelectorAll("[for^=id_score]") ?? [])].map((l) => l.textContent);

// Put the table's names over the scores, so that a wrong table shows before it is stored.
function nameTheSides() {
  const table = Number(form().table.value);
  const sides = document.querySelectorAll(`[data-table="${table}"]`);
  form().querySelectorAll("[for^=id_score]").forEach((label, index) => {
    label.textContent = sides[index]?.textContent ?? labels[index];
    label.parentElement.hidden = sides.length > 0 && index >= sides.length;
  });
}

function focus(input) {
  input.focus();
  input.select();
}

function startAgain() {
  for (const input of form().querySelectorAll(".field input")) input.value = "";
  for (const notice of form().querySelectorAll(".notice")) notice.hidden = true;
  form().sure.value = "";
  nameTheSides();
  focus(form().table);
}

if (form()) {
  focus(form().table);
  document.addEventListener("input", (event) => event.target.name === "table" && nameTheSides());
  document.addEventListener("keydown", (event) => {
    const place = inputs().indexOf(event.target);
    if (place < 0) return;
    if (event.key === "Escape") startAgain();
    if (event.key === "Enter" && place < inputs().length - 1) {
      event.preventDefault();
      if (event.target.value) focus(inputs()[place + 1]);
    }
  });
  document.addEventListener("htmx:afterSwap", (event) => {
    if (event.target.id === "entry") {
      nameTheSides();
      focus("queried" in form().dataset ? inputs().at(-1) : form().table);
    } else if (!form().table.value) {
      // Another desk may have paired the next round. Half an entry stays with the old one.
      form().round.value = document.getElementById("live").dataset.round;
    }
  });
  document.addEventListener("htmx:afterRequest", (event) => {
    const failed = event.target.id === "entry" && !event.detail.successful;
    if (failed) form().querySelector("[data-failed]").hidden = false;
  });
}
