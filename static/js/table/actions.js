// Every button and form that posts to the table. htmx gathers the fields, and this sends them:
// in the order of the taps, each under a key by which the site knows a repeat.

import { find, targetOf } from "../elements.js";
import { randomHex } from "../random.js";
import { checkConnection } from "./connection.js";
import { LIVE } from "./dom.js";
import { toast } from "./notices.js";
import { post, reasonOf, tellWhileWaiting } from "./requests.js";

const DOUBLE_TAP = { milliseconds: 500, pixels: 40 };
const unanswered = new Set();
/** @type {Promise<Answer>} */
let previous = Promise.resolve(null);
/** @type {{x: number, y: number, timeStamp: number}} */
let lastTap = null;
/** @type {string} */
let destination = null;

/**
 * An answer and a push may both lead to the same page.
 * @param {string} url
 */
export function goTo(url) {
  if (destination === url) return;
  destination = url;
  location.assign(url);
}

/**
 * Whoever is seated while their page is open goes along. Somebody who comes Back may stay.
 * @param {Before | null} before
 */
export function followNewSeat(before) {
  const { newSeat } = find(LIVE).dataset;
  if (newSeat && before && newSeat !== before.table.dataset.newSeat) goTo(newSeat);
}

/**
 * @param {HTMLElement} source
 * @param {string} path
 * @param {Record<string, string>} values
 */
async function act(source, path, values) {
  const request = `${path}?${new URLSearchParams(values)}`;
  /** @param {string} type */
  const tell = (type) =>
    source.dispatchEvent(new CustomEvent(type, { detail: values, bubbles: true }));
  tell("sending");
  if (unanswered.has(request)) return;
  unanswered.add(request);
  previous = previous.then(() => post(path, { ...values, request_key: randomHex() }));
  const answer = await tellWhileWaiting(previous);
  unanswered.delete(request);
  if (answer.headers.has("HX-Redirect")) return goTo(answer.headers.get("HX-Redirect"));
  if (!answer.ok) {
    toast(reasonOf(answer));
    tell("refused");
  }
  if (!answer.ok || !find("#offline").hidden) checkConnection();
}

/**
 * The second half of a double tap would land on whatever has taken the button's place.
 * @param {MouseEvent} event
 */
function ignoreSecondTap(event) {
  if (!event.detail) return;
  const isSecond =
    lastTap &&
    event.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP.pixels;
  if (isSecond) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    const posts = targetOf(event).closest("button[hx-post], input[hx-post], #hint");
    lastTap = posts && { x: event.x, y: event.y, timeStamp: event.timeStamp };
  }
}

export function setUpActions() {
  addEventListener("click", ignoreSecondTap, { capture: true });
  addEventListener("pageshow", () => (destination = null));
  document.addEventListener("htmx:configRequest", (event) => {
    const { elt: source, path, formData } = event.detail;
    event.preventDefault();
    // Outside a form, htmx leaves a button's own value behind.
    if (source.matches("button[name]")) formData.set(source.name, source.value);
    act(source, path, Object.fromEntries(formData));
  });
}
