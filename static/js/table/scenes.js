// The scenes that a frame can ask for with `data-scene`. Each is given a copy of its markup.

import { clone, find, findAll } from "../elements.js";
import { parse } from "./dom.js";
import { animate, arrive, carry, depart, pileOf } from "./motion.js";
import { announce } from "./notices.js";

const PLACES = ["bottom", "right", "top", "left"];
const TRICK_RESTS = 950;

/** @param {HTMLElement} card */
export const placeOf = (card) => PLACES.find((place) => card.classList.contains(place));

/**
 * @param {string} place
 * @param {HTMLElement[]} cards
 */
export const gatherAt = (place, cards) =>
  Promise.all(cards.map((card) => depart(card, pileOf(place))));

/**
 * A full trick rests with its winner marked, and then goes to them.
 * @type {SceneMaker}
 */
const trick = (markup, bringIn) => async (layer, wait) => {
  layer.append(...markup.children);
  const cards = findAll(".card", layer);
  // The pile has its new trick already, which stays out of sight until these cards get there.
  const newest = find("i:last-child", pileOf(markup.dataset.to));
  newest?.style.setProperty("opacity", "0");
  try {
    await wait(Promise.all(cards.map(bringIn)));
    await wait(TRICK_RESTS);
    await wait(gatherAt(markup.dataset.to, cards));
  } finally {
    newest?.style.removeProperty("opacity");
  }
};

/**
 * By the name in `data-scene`. A game's table.js may add its own.
 * @type {Map<string, SceneMaker>}
 */
export const sceneMakers = new Map([["trick", trick]]);

/**
 * A word in the middle of the table, which then goes to its corner.
 * @param {HTMLElement} source
 * @returns {Scene}
 */
export const announcement = (source) => {
  const splash = clone(source);
  splash.removeAttribute("id");
  splash.removeAttribute("data-say");
  splash.removeAttribute("data-announce");
  splash.className = "splash";
  return async (layer, wait) => {
    layer.append(splash);
    await wait(animate(splash, { transform: ["scale(0.5)", "none"], opacity: [0, 1] }));
    await wait(750);
    await wait(depart(splash, source));
  };
};

/**
 * Cards are turned up round the table until one decides who goes first.
 * @type {Scene}
 */
export const firstDraw = async (layer, wait) => {
  layer.className = "first-draw";
  const request = fetch("draw/").then((response) => (response.ok ? response.text() : ""));
  const html = await wait(request.catch(() => ""));
  const markup = parse(html);
  const [rule, verdict] = findAll(".caption", markup);
  if (!verdict) return;
  layer.append(rule, verdict);
  announce(verdict.textContent);
  for (const card of findAll(".card", markup)) {
    layer.append(card);
    arrive(card, layer, { duration: 200 });
    await wait(280);
  }
  [rule.hidden, verdict.hidden] = [true, false];
  await wait(1300);
  if (find("#crown")) carry(find("#crown"), layer);
};
