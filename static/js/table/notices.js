// Telling the player: a toast, the screen reader and the tab's title.

import { find, findAll } from "../elements.js";
import { phrases, table } from "./dom.js";

const TOAST_LASTS = 4000;
const ANNOUNCEMENTS_KEPT = 12;
const toastBox = find("#toast");
const announcer = find("#announcer");
/** What the toast goes back to, for as long as it is so. */
const lasting = new Map();
/** @type {number} */
let fading = null;

/** @param {string} text */
function show(text) {
  // Outside an open modal dialog, it would be neither seen nor read out.
  const modal = findAll("dialog[open]").find((dialog) => dialog.matches(":modal"));
  (modal ?? document.body).append(toastBox);
  if (toastBox.textContent !== text) toastBox.textContent = text;
}

function fade() {
  fading = null;
  show([...lasting.values()].at(-1) ?? "");
}

/** @param {string} text */
export function toast(text) {
  show(text);
  clearTimeout(fading);
  fading = setTimeout(fade, TOAST_LASTS);
}

/**
 * A toast that stays until the function that this returns is called.
 * @param {string} text
 */
export function lastingToast(text) {
  const key = Symbol();
  const update = () => fading ?? fade();
  lasting.set(key, text);
  update();
  return () => lasting.delete(key) && update();
}

/** @param {string} text */
export function announce(text) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstElementChild.remove();
}

/** @param {Before | null} before */
export function tellWhatChanged(before) {
  const isMyTurn = "myTurn" in table.dataset;
  const title = `${table.dataset.title} · ${phrases.site}`;
  find("h1").textContent = table.dataset.title;
  document.title = isMyTurn ? `● ${phrases.yourTurn} · ${title}` : title;
  if (!before) return;
  const moved = before.table.dataset.version !== table.dataset.version;
  // Leading again after winning a trick is a new turn, though its words are the same.
  const isNewTurn = isMyTurn && moved;
  const said = sayings(before.table);
  const prompt = isNewTurn && sayings(find("#status"))[0];
  for (const text of sayings(table)) if (!said.includes(text) || text === prompt) announce(text);
}

/** @param {HTMLElement} within */
function sayings(within) {
  return findAll("[data-say]", within)
    .map((node) => textOf(node).replace(/\s+/g, " ").trim())
    .filter(Boolean);
}

/**
 * @param {Node} node
 * @returns {string}
 */
function textOf(node) {
  if (!(node instanceof Element && node.childNodes.length)) return node.textContent;
  const inner = node.getAttribute("aria-label") ?? [...node.childNodes].map(textOf).join("");
  return node.nodeName === "BDI" ? inner : ` ${inner} `;
}
