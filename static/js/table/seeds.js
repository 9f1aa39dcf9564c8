// Keeps the commitment to the next deal, and adds this browser's randomness to it.

import { randomHex } from "../random.js";
import { table } from "./dom.js";
import { post } from "./requests.js";

const KEPT = 2000;
/** @type {string} */
let sentFor = null;

const keyOfNextDeal = () =>
  `hokm.deal.${document.body.dataset.code}.${Number(table.dataset.hand) + 1}`;

export async function contributeToNextDeal() {
  const { commitment, seat } = table.dataset;
  if (!commitment) return;
  const key = keyOfNextDeal();
  // The first commitment is the one that counts: a later, different one is what a check exposes.
  if (!localStorage.getItem(key)) remember(key, { commitment });
  const known = JSON.parse(localStorage.getItem(key));
  if (seat === undefined || known.seed || sentFor === commitment) return;
  sentFor = commitment;
  const seed = randomHex();
  const answer = await post("seed/", { commitment, seed });
  // If another of this player's browsers was first, the seed is that one's to vouch for.
  if (answer.ok && JSON.parse(answer.text).seed === seed) remember(key, { ...known, seed });
  // Somebody who had stood up may sit down again.
  if (!answer.ok) sentFor = null;
}

/**
 * @param {string} key
 * @param {DealNote} deal
 */
function remember(key, deal) {
  /** @type {string[]} */
  const keys = JSON.parse(localStorage.getItem("hokm.deals") ?? "[]");
  const order = keys.filter((other) => other !== key);
  for (const oldest of order.splice(0, Math.max(0, order.length - KEPT)))
    localStorage.removeItem(oldest);
  localStorage.setItem("hokm.deals", JSON.stringify([...order, key]));
  localStorage.setItem(key, JSON.stringify(deal));
}
