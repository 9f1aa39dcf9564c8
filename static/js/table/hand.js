// Choosing a move by thumb, mouse or keys. What is legal comes from `data-move`, never from here.

import { find, findAll, targetOf } from "../elements.js";
import { choose } from "./ahead.js";
import { phrases, table } from "./dom.js";
import { listenToDrags } from "./drag.js";
import { DOUBLE_TAP, isEcho, isSending, sendMove } from "./moves.js";
import { announce, toast } from "./notices.js";
import {
  choicesFor,
  held,
  heldCard,
  isOffered,
  markInCentre,
  nameOf,
  openChoices,
  pick,
  picked,
} from "./picks.js";
import { hurry } from "./stage.js";

const settings = document.documentElement.dataset;
let byTouch = false;
let byKeys = false;

/**
 * @param {string} move
 * @param {HTMLElement} element
 */
function play(move, element) {
  pick({});
  sendMove(move, element);
}

/**
 * Within `data-scripted`, the game's own script decides what choosing a card or button means.
 * @param {HTMLElement} element
 * @param {MouseEvent} [event]
 */
function handOver(element, event) {
  if (!element.closest("[data-scripted]")) return false;
  hurry();
  element.dispatchEvent(new CustomEvent("chosen", { bubbles: true, detail: event?.detail ?? 1 }));
  return true;
}

/** A card that decides a whole hand is raised first, however its player plays the others. */
const needsRaising = () => "confirmTap" in find("#hand").dataset;

/**
 * Whether this tap plays a card that has one move. Keys need no second press, and cannot drag.
 * @param {string} code
 * @param {MouseEvent} event
 */
function isSure(code, event) {
  const gesture = event.detail ? settings.gesture : "usual";
  if (gesture === "drag") return false;
  if (picked.name === code) return true;
  if (needsRaising()) return false;
  if (gesture === "one") return true;
  return gesture !== "two" && !byTouch && !choicesFor(code).length;
}

/**
 * @param {HTMLElement} card
 * @param {MouseEvent} event
 */
function tapCard(card, event) {
  const { card: code, move } = card.dataset;
  const isRaised = picked.name === code;
  if ("waiting" in table.dataset) return tapWhileWaiting(card, event);
  hurry();
  if (move && isSure(code, event)) {
    // Not every phone counts its taps, as a mouse does its clicks.
    if (isRaised || !byTouch || !isEcho()) play(move, card);
    return;
  }
  if (!isOffered(card) && explainWhyNot(card)) return;
  if (move && isRaised) toast(phrases.dragToPlay);
  pick(isRaised && !move ? {} : { name: code });
  if (!event.detail && !isRaised) choicesFor(code)[0]?.focus();
}

/**
 * The second half of a double tap neither chooses the next card nor undoes the first half.
 * @param {HTMLElement} card
 * @param {MouseEvent} event
 */
function tapWhileWaiting(card, event) {
  if (isEcho()) return;
  if (picked.name !== card.dataset.card || !("chosenAt" in picked)) return choose(card);
  if (!event.detail || performance.now() - picked.chosenAt > DOUBLE_TAP) backOut();
}

/** @param {HTMLElement} card */
function dropCard(card) {
  const { card: code, move } = card.dataset;
  if ("waiting" in table.dataset) return choose(card);
  if (handOver(card)) return;
  hurry();
  if (move && (picked.name === code || !needsRaising())) play(move, card);
  else if (isOffered(card)) pick({ name: code });
  else explainWhyNot(card);
}

/**
 * Says nothing when a thumb only looks through the cards.
 * @param {HTMLElement} card
 */
function explainWhyNot(card) {
  const isEarly = !byTouch && !("myTurn" in table.dataset);
  const reason = card.parentElement.dataset.whyNot ?? (isEarly && phrases.notYourTurn);
  if (reason) toast(reason);
  return Boolean(reason);
}

/** @param {HTMLElement} choice */
function tapChoice(choice) {
  const card = heldCard(choice.dataset.for);
  if (byKeys) card.focus();
  play(choice.dataset.move ?? card.dataset.move, card);
}

/**
 * A marked card in the middle stands for the choice that takes it. If several do, it narrows them.
 * @param {string} code
 */
function tapTakeable(code) {
  const { taking = [], name } = picked;
  if (taking.includes(code)) return pick({ name, taking: taking.filter((one) => one !== code) });
  pick({ name, taking: [...taking, code] });
  const [choice, ...others] = openChoices();
  if (choice && !others.length) tapChoice(choice);
}

/**
 * @param {HTMLElement} button
 * @param {MouseEvent} event
 */
function tapButton(button, event) {
  const { move } = button.dataset;
  // A thumb confirms a move that decides a whole hand, however it plays its cards.
  const isCareful = byTouch || (event.detail && settings.gesture === "two");
  if (!isCareful || picked.name === move || !button.closest("[data-confirm-tap]"))
    return play(move, button);
  pick({ name: move });
  toast(phrases.tapAgain);
}

/** @param {MouseEvent} event */
function onClick(event) {
  /** @type {HTMLElement} */
  const target = targetOf(event).closest("button, #centre .takeable");
  if (!target || "cancel" in target.dataset) return backOut();
  if (!target.matches("[data-move], [data-for], .card") || isSending()) return;
  // The second half of a double click would land on whatever has slid under the pointer.
  if (event.detail > 1 && nameOf(target) !== picked.name && !(byTouch && target.dataset.card))
    return;
  if (handOver(target, event)) return;
  if (target.matches("#hand .card")) return tapCard(target, event);
  hurry();
  if (target.matches(".takeable")) tapTakeable(target.dataset.card);
  else if (target.dataset.for) tapChoice(target);
  else tapButton(target, event);
}

function backOut() {
  if (byKeys && document.activeElement.closest("#choices")) find("#hand .picked")?.focus();
  if ("chosenAt" in picked) announce(phrases.unchosen);
  pick({});
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  byKeys = true;
  byTouch = false;
  if (targetOf(event).closest("input, select, dialog") || event.altKey || event.metaKey) return;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key === "Escape") backOut();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const offered = findAll(
    '#banner .button, #dock button:not([hidden]), #hand .card:not([aria-disabled="true"])',
  ).filter((control) => control.offsetParent);
  const place = offered.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  offered.at(place < 0 ? 0 : (place + step) % offered.length)?.focus();
}

/**
 * When the focused card has been played, its neighbour takes over. Nothing else moves the focus.
 * @param {Before | null} before
 */
export function keepFocus(before) {
  if (before?.focused?.matches("#choices button:not([hidden])")) before.focused.focus();
  if (!before || !byKeys || document.activeElement !== document.body) return;
  const cards = held();
  const neighbour = cards[Math.min(Math.max(before.focusedPlace, 0), cards.length - 1)];
  neighbour?.focus();
}

export function listenToHand() {
  table.addEventListener("click", onClick);
  listenToDrags(dropCard);
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", ({ pointerType }) => {
    byTouch = pointerType !== "mouse";
    byKeys = false;
  });
  for (const type of ["pointerover", "focusin"]) {
    table.addEventListener(type, (event) => {
      /** @type {HTMLElement} */
      const choice = targetOf(event).closest("[data-for]");
      markInCentre(choice ? [choice] : openChoices());
    });
  }
}
