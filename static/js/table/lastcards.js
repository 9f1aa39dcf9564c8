// The last trick or capture, on request.

import { find, findAll } from "../elements.js";
import { drawCards, room } from "./dom.js";
import { announce } from "./notices.js";
import { hurry } from "./stage.js";

const button = find("#show-last");
let isShown = false;

/** @param {Before | null} before */
export function offerLastCards(before) {
  const last = find("#last");
  button.hidden = !last;
  // It gives way to the next move, which the player would otherwise miss.
  const hasMoved = before && before.table.dataset.version !== find("#table").dataset.version;
  show(isShown && last !== null && !hasMoved);
}

/** @param {boolean} wanted */
function show(wanted) {
  isShown = wanted;
  button.setAttribute("aria-pressed", String(wanted));
  room.toggleAttribute("data-looking-back", wanted);
  const last = find("#last");
  if (last) last.hidden = !wanted;
  if (wanted) drawCards(last);
}

button.addEventListener("click", () => {
  hurry();
  show(!isShown);
  if (isShown)
    announce(
      findAll("#last .card")
        .map((card) => card.getAttribute("aria-label"))
        .join(". "),
    );
});
find("#table").addEventListener("click", () => show(false));
