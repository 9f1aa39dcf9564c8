// Keeps the commitment to the next deal, and adds this browser's randomness to it.

import { table } from "./dom.js";
import { ask } from "./requests.js";

const KEPT = 2000;
let sentFor = null;

const keyOfNextDeal = () => `hokm.deal.${document.body.dataset.code}.${Number(table.dataset.hand) + 1}`;
const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export async function contributeToNextDeal() {
  const { commitment, seat } = table.dataset;
  if (!commitment) return;
  const key = keyOfNextDeal();
  // The first commitment is the one that counts: a later, different one is what a check exposes.
  if (!localStorage.getItem(key)) remember(key, { commitment });
  const known = JSON.parse(localStorage.getItem(key));
  if (seat === undefined || known.seed || sentFor === commitment) return;
  sentFor = commitment;
  const seed = hex(crypto.getRandomValues(new Uint8Array(16)));
  try {
    const counted = await ask("seed/", { commitment, seed });
    // If another of this player's browsers was first, the seed is that one's to vouch for.
    if (counted.seed === seed) remember(key, { ...known, seed });
  } catch {
    sentFor = null;
  }
}

function remember(key, deal) {
  const order = JSON.parse(localStorage.getItem("hokm.deals") ?? "[]").filter((it) => it !== key);
  for (const oldest of order.splice(0, Math.max(0, order.length - KEPT))) localStorage.removeItem(oldest);
  localStorage.setItem("hokm.deals", JSON.stringify([...order, key]));
  localStorage.setItem(key, JSON.stringify(deal));
}
