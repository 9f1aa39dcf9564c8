import { clone, find } from "../elements.js";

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

/** @param {string} html */
export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}
