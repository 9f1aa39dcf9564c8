// Shows each frame that is newer than the table on the page, and tells the other modules.

import { find, findAll, parse, prop, table } from "./dom.js";
import { morph } from "./morph.js";

const listeners = [];
const revisionOf = ({ dataset }) => Number(dataset.version) + Number(dataset.edits);

/** `listener(before)` runs now, with null, and after each frame, with what was there before it. */
export function onFrame(listener) {
  listeners.push(listener);
  listener(null);
}

export function showFrame(html) {
  const frame = parse(html);
  const next = find("#table", frame);
  if (!next) return;
  if (revisionOf(next) > revisionOf(table)) {
    const before = remember();
    findAll("[data-card]:empty", next).forEach(draw);
    morph(table, next);
    htmx.process(table);
    for (const listener of listeners) listener(before);
  }
  document.dispatchEvent(new CustomEvent("chat-lines", { detail: findAll(".said", frame) }));
}

function draw(card) {
  const picture = prop(".card svg");
  const use = picture.firstElementChild;
  use.setAttribute("href", use.getAttribute("href").replace(/#.*/, `#${card.dataset.card}`));
  card.append(picture);
}

function remember() {
  const focused = table.contains(document.activeElement) ? document.activeElement : null;
  const held = findAll("#hand .card");
  return {
    table: table.cloneNode(true),
    focused,
    focusedPlace: held.indexOf(focused),
    heldAt: new Map(held.map((card) => [card.dataset.card, card.getBoundingClientRect()])),
  };
}
