// Timeouts and retries, for a network that may stop answering without any error.

export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

// Works as `fetch` does, and fails if the whole answer has not come in time.
export function fetchWithin(seconds, url, options) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 1000 * seconds);
  return fetch(url, { ...options, signal: controller.signal });
}

// Calls `attempt` until it returns a truthy value, and returns that. The pauses are `seconds` long on
// average, and vary so that the phones of a hall do not all try at once.
export async function retry(seconds, attempt) {
  for (;;) {
    const outcome = await attempt();
    if (outcome) return outcome;
    await sleep(seconds * (0.5 + Math.random()));
  }
}
