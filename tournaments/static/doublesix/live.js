// Runs the pages that update themselves. An update keeps the reader's input, and a notice shows if it fails.

import { store } from "./storage.js";
import { follow, stopFollowing } from "./stream.js";

const live = () => document.getElementById("live");
const inLive = (selector) => [...(live()?.querySelectorAll(selector) ?? [])];

// Updates are skipped for a moment after the reader presses or types.
let busyUntil = 0;
document.addEventListener("pointerdown", () => (busyUntil = Date.now() + 1000));
document.addEventListener("input", ({ target }) => {
  if (!live()?.contains(target)) return;
  busyUntil = Date.now() + 3000;
  target.form?.classList.add("edited");
});

// An update leaves a form that is in use unchanged. The form keeps the revision that its typist saw,
// so the server can tell if the match has changed since.
const IN_USE = "form:is(.edited, .htmx-request, :has(details[open], :focus:not(button, a)))";
let putBack = null;

// An update replaces every link and button, so the focus goes to the new one that does the same.
function purposeOf(element) {
  const attributes = ["href", "name", "value"].map((name) => element.getAttribute(name));
  const form = ["id", "action"].map((name) => element.form?.getAttribute(name));
  return element.id || JSON.stringify([element.tagName, ...attributes, ...form]);
}
const alike = (element) => inLive(element.tagName).filter((other) => purposeOf(other) === purposeOf(element));

// If no new element matches, the container takes the focus. On a neighbour, Enter would do something else.
function giveFocusBack(element, placeAmongAlike) {
  const successor = live().contains(element) ? element : alike(element)[placeAmongAlike];
  if (!successor) live().tabIndex = -1;
  (successor ?? live()).focus({ preventScroll: true });
}

document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.target !== live() || !event.detail.shouldSwap) return;
  if (Date.now() < busyUntil) {
    event.detail.shouldSwap = false;
    updateIn(busyUntil - Date.now());
    return;
  }
  // Another tab has switched the language. An update would leave this page in two.
  const isInAnotherLanguage = event.detail.xhr.getResponseHeader("Content-Language") !== document.documentElement.lang;
  if (isInAnotherLanguage && !document.querySelector(IN_USE)) location.reload();
  const focused = document.activeElement;
  const hadFocus = live().contains(focused);
  const placeAmongAlike = alike(focused).indexOf(focused);
  const forms = inLive(IN_USE);
  const opened = inLive("details").map((details) => details.open);
  const scrolled = inLive(".scroll[id]").map((box) => [box.id, box.scrollLeft]);
  putBack = () => {
    for (const form of forms) {
      const isItsPlace = (other) => other.id === form.id && other.action === form.action;
      inLive("form").find(isItsPlace)?.replaceWith(form);
    }
    inLive("details").forEach((details, index) => (details.open ||= Boolean(opened[index])));
    for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo({ left });
    if (hadFocus) giveFocusBack(focused, placeAmongAlike);
  };
});

document.addEventListener("htmx:afterSwap", () => {
  putBack?.();
  putBack = null;
  restoreDrafts();
  listen();
});

// Where a page has many forms, sending one must not empty the others.
const drafts = store("sessionStorage");
const FIELDS = ":is(input:not([type=hidden]), select)";
const isTicked = (input) => ["radio", "checkbox"].includes(input.type);
const draftKey = (input) =>
  `draft:${input.form.dataset.draft}:${input.name}${isTicked(input) ? `:${input.value}` : ""}`;

function restoreDrafts() {
  for (const input of document.querySelectorAll(`[data-draft] ${FIELDS}`)) {
    const draft = drafts.get(draftKey(input));
    if (draft === null) continue;
    input[isTicked(input) ? "checked" : "value"] = draft;
    input.form.closest("details")?.setAttribute("open", "");
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.draft) return;
  for (const input of target.form.querySelectorAll(FIELDS)) {
    drafts.set(draftKey(input), isTicked(input) ? input.checked : input.value);
  }
});
restoreDrafts();

// The stream says when to update. A page that follows nothing, such as a bot's while it is checked, asks
// every few seconds.
const PAUSE_MS = 2500;
// A page that takes long to render rests for this many times as long, so that it leaves the site free.
const REST_FACTOR = 8;
const LONGEST_REST_MS = 8000;
let restsUntil = 0;
let told = null;
let timer = null;
let isUpdating = false;
let isToldAgain = false;

const shownVersion = () => JSON.parse(live().getAttribute("hx-headers") ?? "{}")["Seen-Revision"];
const isStreamed = () => live()?.hasAttribute("data-is-streamed");

function updateIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (document.hidden || !window.htmx) updateIn(PAUSE_MS);
    else if (live()) htmx.trigger(live(), "refresh");
  }, Math.max(ms, 0));
}

// Versions that are numbers rise, so a page can be ahead of the stream. Others just differ.
function hear(version) {
  told = version;
  const isCurrent = version === shownVersion() || (version && Number(shownVersion()) > Number(version));
  if (isCurrent && notices.every((notice) => notice.hidden)) return;
  if (isUpdating) isToldAgain = true;
  else updateIn(restsUntil - Date.now());
}

function listen() {
  if (isStreamed()) return follow(live().getAttribute("hx-get"), hear);
  stopFollowing(hear);
  if (live()?.hasAttribute("hx-get")) updateIn(PAUSE_MS);
}

function afterAnUpdate(xhr) {
  const hasFailed = xhr.status === 0 || xhr.status >= 500;
  // In a crowd, the server may send a copy that is a few seconds old.
  const isOld = xhr.status < 400 && isStreamed() && Number(shownVersion()) < Number(told);
  if (hasFailed) updateIn(1000 * xhr.getResponseHeader("Retry-After") || PAUSE_MS);
  else if (isToldAgain) hear(told);
  else if (isOld || !isStreamed()) updateIn(PAUSE_MS);
  isToldAgain = false;
}

document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  if (target !== live()) return;
  const startedAt = Date.now();
  isUpdating = true;
  xhr.addEventListener("loadend", () => {
    const rest = Math.min(REST_FACTOR * (Date.now() - startedAt), LONGEST_REST_MS);
    if (xhr.status === 200) restsUntil = Date.now() + rest;
    isUpdating = false;
    afterAnUpdate(xhr);
  });
});
listen();

// Shows a notice when a request fails.
const TROUBLES = { 401: "signed-out", 403: "closed", 404: "closed" };
const notices = [...document.querySelectorAll("[data-trouble]")];

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  // Listen on the request itself, since the element that made it may have left the page by then.
  xhr.addEventListener("loadend", () => {
    const isUpdate = requestConfig.verb === "get";
    const hasFailed = xhr.status === 0 || xhr.status >= 400;
    const trouble = hasFailed && (isUpdate ? (TROUBLES[xhr.status] ?? "offline") : "unsaved");
    for (const notice of notices) {
      const kind = notice.dataset.trouble;
      if (isUpdate === (kind !== "unsaved")) notice.hidden = kind !== trouble;
    }
  });
});
