// Sends one move at a time. It shows at once, is made at most once, and comes back if refused.

import { checkConnection } from "./connection.js";
import { find, phrases, table } from "./dom.js";
import { toast } from "./notices.js";
import { reasonOf } from "./requests.js";

const PUSH_WITHIN = 1200;
const form = find("#move");
let pending = null;

export const isSending = () => pending !== null;

export function sendMove(move, element) {
  if (pending) return;
  pending = { move, element, version: table.dataset.version, isHeld: false };
  showPending();
  post();
}

function post() {
  form.elements.move.value = pending.move;
  form.elements.version.value = pending.version;
  htmx.trigger(form, "submit");
}

function showPending() {
  const { element } = pending;
  element.classList.add("sending");
  if (!element.dataset.card || element.style.translate) return;
  const from = element.getBoundingClientRect();
  const to = find("#centre").getBoundingClientRect();
  const across = to.x + to.width / 2 - (from.x + from.width / 2);
  element.style.translate = `${across}px ${to.y + to.height / 2 - from.y}px`;
}

function settle() {
  pending.element.classList.remove("sending");
  pending.element.style.removeProperty("translate");
  pending = null;
}

export function followPendingMove() {
  if (!pending) return;
  if (pending.version === table.dataset.version) return showPending();
  // Its answer was lost, so only the table can tell whether it was made.
  const { element, isHeld } = pending;
  const botStoodIn = find('[hx-post="back/"]') !== null;
  const isStillOffered = element.isConnected && (element.dataset.card || element.dataset.move);
  const wasMade = !botStoodIn && !isStillOffered;
  if (isHeld && !wasMade) toast(phrases.overtaken);
  settle();
}

form.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const sent = pending?.version === requestConfig.parameters.version ? pending : null;
  // A gateway's error, like no answer at all, leaves it unknown whether the move arrived.
  if ([0, 502, 504].includes(xhr.status)) {
    if (!sent) return;
    sent.isHeld = true;
    toast(phrases.held);
  } else if (xhr.status < 400) {
    setTimeout(() => sent && pending === sent && checkConnection(), PUSH_WITHIN);
  } else {
    toast(reasonOf(xhr));
    if (sent) settle();
    checkConnection();
  }
});

function resend() {
  if (!pending?.isHeld) return;
  pending.isHeld = false;
  post();
}

document.addEventListener("reachable", resend);
