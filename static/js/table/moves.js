// Sends one move at a time. It shows at once, is made at most once, and comes back if refused.

import { find } from "../elements.js";
import { checkConnection } from "./connection.js";
import { table } from "./dom.js";
import { toast } from "./notices.js";
import { post, reasonOf, tellWhileWaiting } from "./requests.js";

export const DOUBLE_TAP = 400;
const TIME_TO_NOTICE = 750;
const PUSH_WITHIN = 1200;
/** @typedef {{element: HTMLElement, version: string, onSettled?: (value?: unknown) => void}} Sent */

/** @type {Sent} */
let pending = null;
let echoesUntil = 0;

export const isSending = () => pending !== null;
/** Whether a tap now would have been meant for the card that has just gone. */
export const isEcho = () => performance.now() < echoesUntil;

/**
 * Resolves to whether the site took the move.
 * @param {string} move
 * @param {HTMLElement} element
 * @param {{isAutomatic?: boolean}} [options]
 */
export async function sendMove(move, element, { isAutomatic } = {}) {
  // A puzzle has no table on the site, and takes the move itself.
  const offer = new CustomEvent("move", { detail: move, cancelable: true });
  if (pending || !table.dispatchEvent(offer)) return false;
  echoesUntil = performance.now() + (isAutomatic ? TIME_TO_NOTICE : DOUBLE_TAP);
  const { version } = table.dataset;
  /** @type {Sent} */
  const sent = { element, version };
  const isSettled = new Promise((resolve) => (sent.onSettled = resolve));
  pending = sent;
  element.classList.add("sending");
  if (element.dataset.card) sendToCentre(element);
  // A later frame frees the hand, but only the site's answer tells whether the move was made.
  const request = post("move/", { move, version });
  tellWhileWaiting(Promise.race([request, isSettled]));
  const answer = await request;
  if (answer.ok || answer.headers.get("Hokm-Error") === "already_made") {
    awaitFrame(sent);
    return true;
  }
  // Another of the player's tabs was first, which is nothing to tell them of.
  if (!isAutomatic || answer.status !== 409) toast(reasonOf(answer));
  if (pending === sent) settle();
  checkConnection();
  return false;
}

/** @param {Sent} sent */
function awaitFrame(sent) {
  setTimeout(async () => {
    if (pending !== sent) return;
    await checkConnection();
    awaitFrame(sent);
  }, PUSH_WITHIN);
}

/** @param {HTMLElement} card */
function sendToCentre(card) {
  // A card that was dragged goes on from where it was let go.
  const [x, y] = card.style.translate.split(" ").map(Number.parseFloat);
  const from = card.getBoundingClientRect();
  const to = find("#centre").getBoundingClientRect();
  const across = to.x + to.width / 2 - (from.x + from.width / 2);
  card.style.translate = `${across + (x || 0)}px ${to.y + to.height / 2 - from.y + (y || 0)}px`;
}

function settle() {
  pending.element.classList.remove("sending");
  pending.element.style.removeProperty("translate");
  pending.onSettled();
  pending = null;
}

export function followPendingMove() {
  if (!pending) return;
  if (pending.version === table.dataset.version) pending.element.classList.add("sending");
  else settle();
}
