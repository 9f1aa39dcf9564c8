// Asking the site, over a network that loses requests and answers alike.

import { phrases } from "./dom.js";
import { lastingToast } from "./notices.js";

const PATIENCE = 30_000;
const REPEAT_UNANSWERED_AFTER = 8000;
const LONGEST_BACK_OFF = 8000;
const NOTICEABLE_WAIT = 2000;
// As many as a browser keeps open to one site.
const MOST_CONNECTIONS = 6;

/**
 * Between half of a delay and all of it, so that pages which failed together come back apart.
 * @param {number} delay
 */
export const jitter = (delay) => (delay * (1 + Math.random())) / 2;
/** @param {number} failures */
export const backOff = (failures) => jitter(Math.min(LONGEST_BACK_OFF, 500 * 2 ** failures));

// The cookie is read each time, since logging in from another tab changes the token.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

/**
 * The site's own whole answer. Null if none came, a gateway spoke instead, or the site is busy.
 * @param {string} path
 * @param {{body?: URLSearchParams, patience?: number}} [options]
 * @returns {Promise<Answer | null>}
 */
export async function ask(path, { body, patience = PATIENCE } = {}) {
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      body,
      headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
      // Through the cache, each request would wait for the one before it, even a dead one.
      cache: "no-store",
      signal: AbortSignal.timeout(patience),
    });
    const { ok, status, headers } = response;
    if (!headers.has("Hokm-Site") || status === 503) return null;
    return { ok, status, headers, text: await response.text() };
  } catch {
    return null;
  }
}

/** Each kept-alive connection that died in silence would otherwise swallow a move, for seconds. */
export function dropDeadConnections() {
  for (let count = 0; count < MOST_CONNECTIONS; count++) ask("/alive", { patience: 1000 });
}

/**
 * Sends a request that is safe to repeat, again and again, until the site answers any copy.
 * @param {string} path
 * @param {Record<string, string>} values
 * @returns {Promise<Answer>}
 */
export function post(path, values) {
  const body = new URLSearchParams(values);
  return new Promise((resolve) => {
    let [failures, next, isAnswered] = [0, 0, false];
    /** @param {number} delay */
    const repeatIn = (delay) => {
      clearTimeout(next);
      if (!isAnswered) next = setTimeout(send, delay);
    };
    async function send() {
      repeatIn(REPEAT_UNANSWERED_AFTER);
      const answer = await ask(path, { body });
      isAnswered ||= answer !== null;
      repeatIn(backOff(failures++));
      if (!answer) return;
      document.removeEventListener("reconnected", send);
      resolve(answer);
    }
    document.addEventListener("reconnected", send);
    send();
  });
}

/**
 * Says that there is no answer yet, from when the player would notice until there is one.
 * @template T
 * @param {Promise<T>} request
 */
export async function tellWhileWaiting(request) {
  let takeBack = () => {};
  const timer = setTimeout(() => (takeBack = lastingToast(phrases.unanswered)), NOTICEABLE_WAIT);
  const answer = await request;
  clearTimeout(timer);
  takeBack();
  return answer;
}

/** @param {Answer} answer */
export function reasonOf({ headers, text }) {
  return headers.get("Content-Type")?.startsWith("text/plain") && text ? text : phrases.failed;
}
