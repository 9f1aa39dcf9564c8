export const find = (selector, within = document) => within.querySelector(selector);
export const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

export const table = find("#table");
export const room = find("#room");
/** The page's translated sentences, by name. */
export const phrases = find("#phrasebook").dataset;
/** A copy of one of the page's spare pictures. */
export const prop = (selector) => find(selector, find("#phrasebook").content).cloneNode(true);

export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}
