// A table's score sheet on a phone. Whatever is typed is kept on the phone until the desk has it.

const RETRY_SECONDS = 3;
const sheet = document.getElementById("sheet");
const seats = () => document.getElementById("live").dataset.seats;
const seatsAtFirst = seats();
let isSending = () => false;

// Another match has come to the table, or the desk has confirmed this one.
document.addEventListener("htmx:afterSwap", () => {
  if (seats() !== seatsAtFirst && !isSending()) location.reload();
});

if (sheet) {
  const { match, revision, url, target } = sheet.dataset;
  const key = `sheet:${url}:${match}:${revision}`;
  const inputs = [...sheet.querySelectorAll("input")];
  const [undo, send, notice] = ["[data-undo]", "[data-send]", "[role=status]"].map((selector) =>
    sheet.querySelector(selector),
  );
  const sender = [...crypto.getRandomValues(new Uint32Array(3))].join("-");
  const state = { sender, lines: [], typed: [], isDue: false, ...recall() };
  isSending = () => state.isDue;

  function recall() {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  }

  function keep() {
    state.typed = inputs.map((input) => input.value);
    try {
      localStorage.setItem(key, JSON.stringify(state));
    } catch {
      // A browser that stores nothing still keeps the sheet until the page is closed.
    }
  }

  const totals = () => inputs.map((_, side) => state.lines.reduce((sum, l) => sum + l[side], 0));
  const isWon = () => !target || Math.max(...totals()) >= Number(target);

  function show() {
    const body = sheet.querySelector("tbody");
    body.replaceChildren();
    state.lines.forEach((line, index) => {
      const row = body.insertRow(0);
      for (const text of [`${index + 1}.`, ...line]) row.insertCell().textContent = text;
    });
    const sums = totals();
    sheet.querySelectorAll("[data-total]").forEach((b, side) => (b.textContent = sums[side]));
    undo.disabled = send.disabled = state.lines.length === 0;
    send.classList.toggle("primary", !send.disabled && isWon());
    keep();
  }

  function say(text, isError) {
    notice.textContent = text;
    notice.hidden = !text;
    notice.classList.toggle("error", Boolean(isError));
  }

  function change(act) {
    act();
    state.isDue = false;
    say("");
    show();
  }

  function addLine() {
    change(() => {
      state.lines.push(inputs.map((input) => Number(input.value)));
      for (const input of inputs) input.value = "";
    });
  }

  async function deliver() {
    if (!state.isDue) return;
    const lines = JSON.stringify(state.lines);
    const body = { match: +match, revision: +revision, sender: state.sender, lines: state.lines };
    const request = { method: "POST", body: JSON.stringify(body) };
    try {
      const answer = await fetch(url, { ...request, signal: AbortSignal.timeout?.(15000) });
      const detail = answer.status === 404 ? sheet.dataset.revoked : (await answer.json()).detail;
      if (lines !== JSON.stringify(state.lines)) return;
      state.isDue = false;
      keep();
      say(detail, !answer.ok);
    } catch {
      say(sheet.dataset.offline, true);
      setTimeout(deliver, 1000 * RETRY_SECONDS);
    }
  }

  sheet.addEventListener("input", keep);
  sheet.addEventListener("submit", (event) => {
    event.preventDefault();
    addLine();
  });
  undo.addEventListener("click", () => change(() => state.lines.pop()));
  send.addEventListener("click", () => {
    if (!sheet.querySelector("form").reportValidity()) return;
    if (inputs.some((input) => input.value)) addLine();
    if (!isWon() && !confirm(sheet.dataset.short)) return;
    state.isDue = true;
    keep();
    deliver();
  });
  inputs.forEach((input, side) => (input.value = state.typed[side] ?? ""));
  show();
  deliver();
}
