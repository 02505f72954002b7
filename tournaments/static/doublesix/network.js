// Requests over a network that may stop answering without saying so.

export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

// Works as `fetch` does, and fails if the whole answer has not come in time.
export function fetchWithin(seconds, url, options) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 1000 * seconds);
  return fetch(url, { ...options, signal: controller.signal });
}
