// Cards that are played with no tap: one that was chosen while waiting, and the only legal one.

import { find } from "../elements.js";
import { phrases, table } from "./dom.js";
import { isSending, sendMove } from "./moves.js";
import { announce, toast } from "./notices.js";
import { held, heldCard, isOffered, naming, pick, picked } from "./picks.js";
import { stillness } from "./stillness.js";

/** @type {Record<string, number>} */
const PACES = { calm: 1.3, usual: 1, quick: 0.6 };
const CHOSEN_AFTER = 300;
const TIME_TO_UNDO_A_SLIP = 700;
const USUAL_THOUGHTS = [900, 1300, 1900, 2800];
const THOUGHT = { shortest: 600, longest: 5000, kept: 12 };
// After so many with no sign of life, the table's own rules for an absent player take over.
const MOST_UNATTENDED = 4;

/**
 * How long this player took over their last real choices.
 * @type {number[]}
 */
const thoughts = [];
/** @type {{version: string, began: number, isFree: boolean}} */
let turn = null;
let unattended = 0;

const pace = () => PACES[table.dataset.pace] ?? 1;
/**
 * @param {number} least
 * @param {number} most
 */
const between = (least, most) => least + Math.random() * (most - least);

/** @param {HTMLElement} card */
export function choose(card) {
  pick({ name: card.dataset.card, chosenAt: performance.now() });
  announce(naming(phrases.chosen, card));
}

/** A pause like those that this player takes to think. Bots read nothing into a pause. */
function disguise() {
  if ("alone" in table.dataset) return between(500, 1300) * pace();
  const likely = [...USUAL_THOUGHTS.map((time) => time * pace()), ...thoughts];
  return likely[Math.floor(between(0, likely.length))] * between(0.8, 1.25);
}

/**
 * Plays the raised card, unless the player or the table has moved on by then.
 * @param {number} pause
 */
async function playAfter(pause) {
  const [meant, { version }] = [picked, table.dataset];
  const spare = Number(find("#timer")?.dataset.left ?? Infinity) / 2;
  /** @param {number} delay */
  const wait = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
  const isTime = Promise.all([wait(pause), stillness()]);
  await (spare < Infinity ? Promise.race([isTime, wait(spare)]) : isTime);
  if (picked !== meant || version !== table.dataset.version) return;
  const card = heldCard(meant.name);
  pick({});
  sendMove(card.dataset.move, card, { isAutomatic: true });
}

function playChosen() {
  const card = heldCard(picked.name);
  if (card.dataset.move) {
    const untilSure = picked.chosenAt + TIME_TO_UNDO_A_SLIP - performance.now();
    playAfter(Math.max(CHOSEN_AFTER * pace(), untilSure));
  } else if (isOffered(card)) {
    // It can be played in several ways, and that choice is the player's.
    pick({ name: picked.name });
  } else {
    pick({});
    toast(phrases.chosenIsBarred);
  }
}

/** @param {HTMLElement} card */
function playOnlyCard(card) {
  // In a lesson, every turn has something to be read.
  const isWanted =
    document.documentElement.dataset.onlyCard === "on" && !("guided" in table.dataset);
  if (!isWanted || !card.dataset.move || unattended >= MOST_UNATTENDED || isSending()) return;
  unattended++;
  pick({ name: card.dataset.card, chosenAt: performance.now() });
  announce(naming(phrases.playingForYou, card));
  playAfter(disguise());
}

export function playAhead() {
  const { version, stage } = table.dataset;
  if (turn?.version === version) return;
  if (turn?.isFree) {
    const time = performance.now() - turn.began;
    thoughts.unshift(Math.min(Math.max(time, THOUGHT.shortest), THOUGHT.longest));
    thoughts.splice(THOUGHT.kept);
  }
  turn = null;
  if (!("myTurn" in table.dataset) || stage !== "play") return;
  if (find("#hand:is([data-confirm-tap], [data-scripted])")) return;
  const offered = held().filter(isOffered);
  if ("chosenAt" in picked) playChosen();
  const isSettled = "chosenAt" in picked;
  turn = { version, began: performance.now(), isFree: offered.length > 1 && !isSettled };
  if (offered.length === 1 && !isSettled) playOnlyCard(offered[0]);
}

for (const type of ["pointerdown", "keydown", "click"]) {
  addEventListener(type, () => (unattended = 0));
}
