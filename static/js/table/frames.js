// Shows each frame that is newer than the table on the page, and tells the other modules.

import { clone, find, findAll } from "../elements.js";
import { drawCards, LIVE, parse } from "./dom.js";
import { morph } from "./morph.js";

const table = find(LIVE);
/** @type {FrameListener[]} */
const listeners = [];
/** @param {HTMLElement} frame */
const revisionOf = ({ dataset }) => Number(dataset.version ?? 0) + Number(dataset.edits);

/**
 * `listener(before)` runs now, with null, and after each frame, with what was there before it.
 * @param {FrameListener} listener
 */
export function onFrame(listener) {
  listeners.push(listener);
  listener(null);
}

/** @param {string} html */
export function showFrame(html) {
  const frame = parse(html);
  const next = find(LIVE, frame);
  if (!next) return;
  if (revisionOf(next) > revisionOf(table)) {
    const before = remember();
    morph(table, next);
    drawCards(table);
    if (find("[hx-post]", table)) htmx.process(table);
    for (const listener of listeners) listener(before);
  }
  document.dispatchEvent(new CustomEvent("chat-lines", { detail: findAll(".said", frame) }));
}

/** @returns {Before} */
function remember() {
  const active = /** @type {HTMLElement} */ (document.activeElement);
  const focused = table.contains(active) ? active : null;
  const held = findAll("#hand .card");
  return {
    table: clone(table),
    focused,
    focusedPlace: held.indexOf(focused),
    heldAt: new Map(held.map((card) => [card.dataset.card, card.getBoundingClientRect()])),
  };
}
