// Tells a page when it has changed, from the server's stream of events.
//
// A browser allows six connections to a site, so the tabs in view share one stream. Each announces
// itself to the others, and the one with the lowest id listens for all. A hidden tab takes no part.

const ANNOUNCE_MS = 2000;
const TAB_IS_GONE_MS = 5000;
const FIRST_EVENT_MS = 8000;
const SILENCE_MS = 45_000; // The server sends something every 20 seconds.
const RETRY_MS = 4000;

const channel = new BroadcastChannel("live");
const others = new Map();
let own = null; // { id, page, listener }
let stream = null; // { key, source, timer }
let isLeaving = false;

// `listener` gets the page's version at first, after each change and after each cut. It gets null
// when the stream cannot say, because it has failed or because this reader may not see the page.
// A seat in a room may also get its news.
export function follow(page, listener) {
  if (own?.page === page) return;
  own = { page, listener };
  join();
}

// Only the listener that is following can stop, since live.js also runs on a room's page.
export function stopFollowing(listener) {
  if (own?.listener !== listener) return;
  channel.postMessage({ id: own.id, page: null });
  own = null;
  settle();
}

// A new id makes the stream start again, and so send every page's version.
function join() {
  if (!own) return;
  channel.postMessage({ id: own.id, page: null });
  // Older tabs have lower ids, so the stream stays where it is.
  own.id = Date.now() + Math.random();
  announce();
  setTimeout(settle, 50); // By then the other tabs have answered.
}

const takesPart = () => Boolean(own) && !document.hidden && !isLeaving;
const announce = () => own && channel.postMessage({ id: own.id, page: takesPart() ? own.page : null });

channel.onmessage = ({ data: { id, page, event } }) => {
  if (event) return hear(event);
  const isNew = page && !others.has(id);
  if (page) others.set(id, { id, page, heardAt: Date.now() });
  else others.delete(id);
  if (isNew) announce();
  settle();
};

function hear({ page, version, news, hasFailed }) {
  if (!takesPart() || !(hasFailed || page === own.page)) return;
  own.listener(version ?? null, news);
  if (version !== null) return;
  // The server has dropped this page. The reader may be let in again, as by signing in.
  const { id } = own;
  setTimeout(() => own?.id === id && join(), 3 * RETRY_MS);
}

function settle() {
  for (const [id, { heardAt }] of others) if (heardAt < Date.now() - TAB_IS_GONE_MS) others.delete(id);
  const tabs = [...others.values(), ...(takesPart() ? [own] : [])].sort((a, b) => a.id - b.id);
  const key = takesPart() && tabs[0] === own ? tabs.map((tab) => tab.id).join() : null;
  if (key === (stream?.key ?? null)) return;
  close();
  if (key) open(key, new Set(tabs.map((tab) => tab.page)));
}

function open(key, pages) {
  const source = new EventSource(`/live/?${new URLSearchParams([...pages].map((page) => ["page", page]))}`);
  stream = { key, source, timer: setTimeout(fail, FIRST_EVENT_MS) };
  source.onerror = fail;
  source.onmessage = ({ data }) => {
    clearTimeout(stream.timer);
    stream.timer = setTimeout(fail, SILENCE_MS);
    tellEveryTab(JSON.parse(data));
  };
}

function close() {
  stream?.source.close();
  clearTimeout(stream?.timer);
  stream = null;
}

// Each failure makes the pages ask for themselves, so they keep up even where no stream gets through.
// The pauses vary, so that the phones of a hall do not all come back at once.
function fail() {
  if (!stream) return;
  stream.source.close();
  clearTimeout(stream.timer);
  stream.timer = setTimeout(restart, RETRY_MS * (0.5 + Math.random()));
  tellEveryTab({ hasFailed: true });
}

function restart() {
  close();
  settle();
}

function tellEveryTab(event) {
  channel.postMessage({ event });
  hear(event);
}

function announceAndSettle() {
  announce();
  settle();
}

setInterval(announceAndSettle, ANNOUNCE_MS);
document.addEventListener("visibilitychange", () => (document.hidden ? announceAndSettle() : join()));
addEventListener("offline", fail);
addEventListener("online", restart);
addEventListener("pagehide", () => {
  isLeaving = true;
  announceAndSettle();
});
addEventListener("pageshow", ({ persisted }) => {
  isLeaving = false;
  if (persisted) join();
});
