import { clone, find, findAll } from "../elements.js";

export const table = find("#table");
/** What frames replace: a table, or a venue's page. */
export const LIVE = "#table, #venue";
export const room = find("#room");
const phrasebook = /** @type {HTMLTemplateElement} */ (find("#phrasebook"));
/** The page's translated sentences, by name. */
export const phrases = phrasebook.dataset;

/**
 * A copy of one of the page's spare pictures.
 * @param {string} selector
 */
export const sparePicture = (selector) => clone(find(selector, phrasebook.content));

/**
 * A frame only names its cards. Those of a hidden scene are drawn when it is shown.
 * @param {HTMLElement} within
 */
export function drawCards(within) {
  for (const card of findAll("[data-card]:empty", within)) {
    if (within === table && card.closest("[data-scene]")) continue;
    const picture = sparePicture(".card svg");
    const use = picture.firstElementChild;
    use.setAttribute("href", use.getAttribute("href").replace(/#.*/, `#${card.dataset.card}`));
    card.append(picture);
  }
}

/** @param {string} html */
export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}
