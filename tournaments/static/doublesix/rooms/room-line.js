// Connects a seat to its room. New scenes come in the stream, or are fetched if it has missed some.
// Each move is sent again until the server answers.

import { fetchWithin, retry, sleep } from "../network.js";
import * as stream from "../stream.js";

const LONGEST_QUIET_SECONDS = 30;
const QUIET_ON_THE_CLOCK_SECONDS = 4; // A site that hangs leaves the stream open, so ask.
const STREAM_SECONDS = 1; // How long the news of a player's own move may take.
const SLOW_SECONDS = 3;
const RETRY_SECONDS = 1.5;
const TIMEOUT_SECONDS = 10;

async function askOnce(url, options) {
  const answer = await fetchWithin(TIMEOUT_SECONDS, url, { ...options, cache: "no-store" });
  const { status } = answer;
  return status < 500 && status !== 429 && { status, body: status === 200 ? await answer.json() : null };
}

// `receive` gets each piece of news once. `report` gets "offline", "gone", "refused" or null.
export function follow({ newsUrl, movesUrl, token, seat }, receive, report) {
  let step = null;
  let revision = null;
  let isOnTheClock = false;
  let isStreaming = false;
  let streamed = null; // The news in the stream's latest event.
  let wake = () => {};

  // The server counts a repeated move only once, so it is safe to send it again.
  function ask(url, options) {
    let hasFailed = false;
    return retry(RETRY_SECONDS, async () => {
      const slow = setTimeout(() => {
        hasFailed = true;
        report("offline");
      }, 1000 * SLOW_SECONDS);
      const answer = await askOnce(url, options).catch(() => null);
      clearTimeout(slow);
      if (!answer || hasFailed) report(answer ? null : "offline");
      hasFailed = true;
      return answer;
    });
  }

  function nextNews() {
    const body = streamed;
    streamed = null;
    if (step === null) return ask(newsUrl);
    if (body?.after === step && body.revision > revision) return { status: 200, body };
    return ask(`${newsUrl}?after=${step}&revision=${revision}`);
  }

  async function watch() {
    for (;;) {
      const woken = new Promise((resolve) => (wake = resolve));
      const { status, body } = await nextNews();
      if (status >= 400) return report("gone");
      if (body && body.step < step) return location.reload(); // A backup has been restored.
      if (body) {
        // A room that waits shows no tiles, so the deal is still to be fetched.
        step = body.status === "waiting" ? null : body.step;
        revision = body.revision;
        isOnTheClock = Boolean(body.clock) && body.turn === Number(seat);
        receive(body);
      }
      await Promise.race([woken, sleep(isOnTheClock ? QUIET_ON_THE_CLOCK_SECONDS : LONGEST_QUIET_SECONDS)]);
    }
  }

  // Says whether news will follow. It will after a 409, which means that another tab moved first.
  async function send(at, move) {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json", Prefer: "return=minimal" };
    const { status } = await ask(movesUrl, { method: "POST", headers, body: JSON.stringify({ step: at, move }) });
    const hasMoved = status === 204 || status === 409;
    report(hasMoved ? null : "refused");
    if (status === 204 && isStreaming) sleep(STREAM_SECONDS).then(() => step > at || wake());
    else wake();
    return hasMoved;
  }

  function hear(version, news) {
    isStreaming = version !== null;
    streamed = news;
    if (version !== String(revision)) wake();
  }

  stream.follow(newsUrl, hear);
  watch().then(() => stream.stopFollowing(hear));
  return { send };
}
