// Tells the table that somebody asks to join, or that a place has moved to another browser.

import { find, findAll } from "../elements.js";
import { table } from "./dom.js";
import { toast } from "./notices.js";

const ASKING = "[data-door]:not([data-door=news])";
/** @type {HTMLDialogElement} */
const menu = find("#menu");
// A toast is plain text, so these marks keep each name's direction to itself.
/** @param {HTMLElement} line */
const textOf = (line) =>
  [...line.childNodes]
    .map(({ nodeName, textContent }) =>
      nodeName === "#text" ? textContent : `\u2068${textContent}\u2069`,
    )
    .join("");

/** @param {Before | null} before */
export function followDoor(before) {
  const { stage } = table.dataset;
  const isSettled = before && find(ASKING, before.table) && !find(ASKING, table);
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.matches(":modal") && (stage === "outside" || (isSettled && dialog === menu)))
      dialog.close();
  }
  if (stage === "outside") return;
  const known = before ? findAll("[data-door]", before.table).map(textOf) : [];
  for (const line of findAll("[data-door]", table)) {
    if (known.includes(textOf(line))) continue;
    if (stage === "lobby") find("#door")?.scrollIntoView({ block: "nearest" });
    else if (menu.open) find(".scroller", menu).scrollTo(0, 0);
    // The viewer's own place is at stake, which matters more than a clear view of the cards.
    else if (line.dataset.door === "urgent") find('[data-opens="menu"]').click();
    else if (before) toast(textOf(line));
  }
}
