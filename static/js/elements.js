// The DOM's own functions, typed for the elements of our pages.

/** @type {<T extends Element = HTMLElement>(selector: string, within?: ParentNode) => T} */
export const find = (selector, within = document) => within.querySelector(selector);

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const findAll = (selector, within = document) =>
  Array.from(within.querySelectorAll(selector));

/** @param {Element} element */
export const clone = (element) => /** @type {HTMLElement} */ (element.cloneNode(true));

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);
