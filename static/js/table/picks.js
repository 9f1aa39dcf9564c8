// What the player has raised and not yet played, and how the table shows it.

import { clone, find, findAll } from "../elements.js";
import { phrases, table } from "./dom.js";

/**
 * @typedef {object} Pick
 * @property {string} [name] A card's code, or the move on a button that waits for its second tap.
 * @property {number} [chosenAt] Set for a card that is to be played with no further tap.
 * @property {string} [hint] The move that a hint advised.
 * @property {string[]} [hintedCards] The cards of that move, and of those that end its turn.
 * @property {string[]} [taking] The cards in the middle that were tapped, to narrow the choices.
 */

/**
 * Every change makes a new one, so whoever waits can tell that the player has acted meanwhile.
 * @type {Pick}
 */
export let picked = {};

export const held = () => findAll("#hand .card");
/** @param {string} code */
export const heldCard = (code) => find(`#hand [data-card="${code}"]`);
/** @param {string} code */
export const choicesFor = (code) => findAll(`#choices [data-for="${code}"]`);
/** @param {HTMLElement} card */
export const isOffered = ({ dataset }) => Boolean(dataset.move || choicesFor(dataset.card).length);
/** @param {HTMLElement} element */
export const nameOf = (element) => element.dataset.card ?? element.dataset.move;
/**
 * @param {string} phrase
 * @param {HTMLElement} card
 */
export const naming = (phrase, card) => phrase.replace("{card}", card.getAttribute("aria-label"));
/** @param {HTMLElement} choice */
const takenBy = (choice) => choice.dataset.takes?.split(" ") ?? [];

/** The raised card's choices that take every card that was tapped. */
export const openChoices = () =>
  choicesFor(picked.name).filter((choice) =>
    (picked.taking ?? []).every((code) => takenBy(choice).includes(code)),
  );

/** @param {Pick} next */
export function pick(next) {
  picked = next;
  const choices = openChoices();
  for (const element of findAll("#hand .card, #dock [data-move]")) {
    const isPicked = nameOf(element) === picked.name;
    element.classList.toggle("picked", isPicked);
    element.classList.toggle("chosen", isPicked && "chosenAt" in picked);
    element.classList.toggle("hinted", "hint" in picked && element.dataset.move === picked.hint);
  }
  for (const card of held()) {
    card.setAttribute("aria-pressed", String(card.dataset.card === picked.name));
    const hasReason = "myTurn" in table.dataset && "whyNot" in card.parentElement.dataset;
    card.setAttribute("aria-disabled", String(hasReason && !isOffered(card)));
  }
  for (const button of findAll("#choices button")) {
    button.hidden = !(button.dataset.for ? choices.includes(button) : choices.length);
  }
  choices.forEach(illustrate);
  markInCentre(choices);
  nameChosen();
  table.dispatchEvent(new Event("picked"));
}

/** In the place of "Waiting for…", since a toast would cover the cards that are being played. */
function nameChosen() {
  find("#next-card")?.remove();
  if (!("chosenAt" in picked)) return;
  const textContent = naming(phrases.nextCard, heldCard(picked.name));
  const line = Object.assign(document.createElement("p"), { id: "next-card", textContent });
  find("#status > p:not([data-say])")?.before(line);
}

/** @param {HTMLElement} choice */
function illustrate(choice) {
  if (find(".card", choice)) return;
  for (const code of takenBy(choice)) {
    const picture = clone(find(`#centre [data-card="${code}"]`));
    picture.className = "card";
    choice.append(picture);
  }
}

/** @param {HTMLElement[]} choices */
export function markInCentre(choices) {
  const codes = choices.flatMap(takenBy);
  for (const card of findAll("#centre [data-card]")) {
    card.classList.toggle("takeable", codes.includes(card.dataset.card));
    card.classList.toggle("chosen", picked.taking?.includes(card.dataset.card) ?? false);
  }
}

/**
 * A pick is for one turn. A card that has left the hand shows that the turn was taken, perhaps in
 * another tab, or while this one had no connection.
 * @param {Before | null} before
 */
export function keepPick(before) {
  /** @param {string} name */
  const isSame = (name) => before?.table.dataset[name] === table.dataset[name];
  const isPlaying = "myTurn" in table.dataset || "waiting" in table.dataset;
  const holds =
    ["hand", "stage", "seat"].every(isSame) &&
    [...(before?.heldAt.keys() ?? [])].every(heldCard) &&
    findAll("#hand .card, [data-move]").some((element) => nameOf(element) === picked.name) &&
    (isPlaying || !("chosenAt" in picked));
  const isHintAlone = !picked.name && isSame("version");
  if (!isSame("version")) delete picked.hint;
  pick(holds || isHintAlone ? picked : {});
}
