// The Hakem marks the discards and confirms once. They are then sent one by one, as the rules ask.

import { clone, find, findAll, targetOf } from "../js/elements.js";
import { table } from "../js/table/dom.js";
import { isSending, sendMove } from "../js/table/moves.js";
import { announce, toast } from "../js/table/notices.js";
import { held, heldCard, pick, picked } from "../js/table/picks.js";

/** The marks outlast a reload, also one that comes when only some of the cards have gone. */
const KEY = `hokm.discards.${document.body.dataset.code}`;
/** @type {{hand?: string, cards?: string[]}} */
const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
let isConfirmed = false;

const button = () => find("#discard");
const needed = () => Number(button().dataset.needs);
const marked = () => (kept.hand === table.dataset.hand ? kept.cards.filter(heldCard) : []);

/** @param {string[]} cards */
function mark(cards) {
  sessionStorage.setItem(
    KEY,
    JSON.stringify(Object.assign(kept, { hand: table.dataset.hand, cards })),
  );
  pick({});
}

export function showMarks() {
  if (!button()) {
    isConfirmed = false;
    return;
  }
  if (picked.hintedCards && !isConfirmed) return mark(picked.hintedCards);
  const cards = marked();
  for (const card of held()) {
    const isMarked = cards.includes(card.dataset.card);
    card.classList.toggle("marked", isMarked);
    card.setAttribute("aria-pressed", String(isMarked));
  }
  for (const [place, slot] of findAll(".discards > :not(.card)", find("#centre")).entries()) {
    const picture = cards[place] && find("svg", heldCard(cards[place]));
    slot.replaceChildren(...(picture ? [clone(picture)] : []));
  }
  const isReady = cards.length === needed();
  button().setAttribute("aria-disabled", String(!isReady || isConfirmed));
  isConfirmed &&= isReady;
  if (isConfirmed && !isSending()) send(heldCard(cards[0]));
}

/** @param {HTMLElement} card */
async function send(card) {
  if (await sendMove(card.dataset.move, card)) return;
  isConfirmed = false;
  showMarks();
}

table.addEventListener("chosen", (event) => {
  const code = targetOf(event).dataset.card;
  if (!code || !button() || isConfirmed) return;
  const cards = marked();
  if (cards.includes(code)) return mark(cards.filter((other) => other !== code));
  if (cards.length >= needed()) return toast(button().dataset.tooMany);
  mark([...cards, code]);
  if (marked().length === needed()) announce(button().dataset.isReady);
});

table.addEventListener("click", (event) => {
  if (targetOf(event) !== button() || isConfirmed) return;
  const spare = marked().length - needed();
  if (spare) return toast(button().dataset[spare < 0 ? "tooFew" : "tooMany"]);
  isConfirmed = true;
  showMarks();
});
