// Choosing a move by thumb, mouse or keys. What is legal comes from `data-move`, never from here.

import { clone, find, findAll, targetOf } from "../elements.js";
import { phrases, table } from "./dom.js";
import { isSending, sendMove } from "./moves.js";
import { toast } from "./notices.js";
import { post, reasonOf, tellWhileWaiting } from "./requests.js";
import { hurry } from "./stage.js";

/**
 * The raised card's code, or the move on a button that waits for its second tap.
 * @type {string}
 */
let picked = null;
/** @type {string} */
let hinted = null;
let byTouch = false;
let byKeys = false;

const held = () => findAll("#hand .card");
/** @param {string} code */
const choicesFor = (code) => findAll(`#choices [data-for="${code}"]`);
/** @param {HTMLElement} choice */
const takenBy = (choice) => choice.dataset.takes?.split(" ") ?? [];
/** @param {string} code */
const inCentre = (code) => find(`#centre [data-card="${code}"]`);
/** @param {HTMLElement} element */
const nameOf = (element) => element.dataset.card ?? element.dataset.move;

/** @param {string | null} name */
function pick(name) {
  picked = name;
  showPick();
}

function showPick() {
  const isMyTurn = "myTurn" in table.dataset;
  const choices = choicesFor(picked);
  for (const element of findAll("#hand .card, #dock [data-move]")) {
    element.classList.toggle("picked", nameOf(element) === picked);
    element.classList.toggle("hinted", hinted !== null && element.dataset.move === hinted);
  }
  for (const card of held()) {
    const isOffered = card.dataset.move || choicesFor(card.dataset.card).length;
    card.setAttribute("aria-pressed", String(card.dataset.card === picked));
    const isBarred = isMyTurn && !isOffered && "whyNot" in card.parentElement.dataset;
    card.setAttribute("aria-disabled", String(isBarred));
  }
  for (const button of findAll("#choices button")) {
    button.hidden = !(button.dataset.for ? choices.includes(button) : choices.length);
  }
  choices.forEach(illustrate);
  markInCentre(choices.flatMap(takenBy));
}

/** @param {HTMLElement} choice */
function illustrate(choice) {
  if (find(".card", choice)) return;
  for (const code of takenBy(choice)) {
    const picture = clone(inCentre(code));
    picture.className = "card";
    choice.append(picture);
  }
}

/** @param {string[]} codes */
function markInCentre(codes) {
  for (const card of findAll("#centre [data-card]")) {
    card.classList.toggle("takeable", codes.includes(card.dataset.card));
  }
}

/**
 * @param {string} move
 * @param {HTMLElement} element
 */
function play(move, element) {
  picked = hinted = null;
  showPick();
  sendMove(move, element);
}

/**
 * @param {HTMLElement} card
 * @param {MouseEvent} event
 */
function tapCard(card, event) {
  const { card: code, move } = card.dataset;
  const choices = choicesFor(code);
  const isSure = picked === code || !(byTouch || choices.length);
  if (move && isSure) return play(move, card);
  if (!move && !choices.length) {
    const { whyNot } = card.parentElement.dataset;
    if (whyNot) return toast(whyNot);
    if (!byTouch && !("myTurn" in table.dataset)) return toast(phrases.notYourTurn);
  }
  pick(picked === code ? null : code);
  if (!event.detail && picked) choices[0]?.focus();
}

/** @param {HTMLElement} choice */
function tapChoice(choice) {
  const card = find(`#hand [data-card="${choice.dataset.for}"]`);
  if (byKeys) card.focus();
  play(choice.dataset.move ?? card.dataset.move, card);
}

/** @param {HTMLElement} button */
function tapButton(button) {
  const { move } = button.dataset;
  // A thumb confirms a move that decides a whole hand, as it does a card.
  if (!byTouch || picked === move || !button.closest("[data-confirm-tap]"))
    return play(move, button);
  pick(move);
  toast(phrases.tapAgain);
}

async function askForHint() {
  const { version } = table.dataset;
  const answer = await tellWhileWaiting(post("hint/", { version }));
  if (version !== table.dataset.version) return;
  if (!answer.ok) return toast(reasonOf(answer));
  const hint = JSON.parse(answer.text);
  hinted = hint.move;
  pick(hint.card || null);
  toast(hint.text);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = targetOf(event).closest("button");
  if (!target || "cancel" in target.dataset) return backOut();
  if (target.id === "hint") return askForHint();
  if (!target.matches("[data-move], [data-for], .card") || isSending()) return;
  // The second half of a double click would land on whatever has slid under the pointer.
  if (event.detail > 1 && nameOf(target) !== picked && !(byTouch && target.dataset.card)) return;
  hurry();
  if (target.dataset.card) tapCard(target, event);
  else if (target.dataset.for) tapChoice(target);
  else tapButton(target);
}

function backOut() {
  if (byKeys && document.activeElement.closest("#choices")) find("#hand .picked")?.focus();
  pick(null);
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

/** @param {Before | null} before */
export function keepPick(before) {
  if (before?.table.dataset.version !== table.dataset.version) hinted = null;
  const isSameHand = before?.table.dataset.hand === table.dataset.hand;
  const remains = findAll("#hand .card, [data-move]").some((element) => nameOf(element) === picked);
  const wasChoosing = before?.focused?.matches("#choices button");
  pick(isSameHand && remains ? picked : null);
  if (wasChoosing && !before.focused.hidden) before.focused.focus();
  keepFocus(before);
}

/**
 * When the focused card has been played, its neighbour takes over. Nothing else moves the focus.
 * @param {Before | null} before
 */
function keepFocus(before) {
  if (!before || !byKeys || document.activeElement !== document.body) return;
  const cards = held();
  const neighbour = cards[Math.min(Math.max(before.focusedPlace, 0), cards.length - 1)];
  neighbour?.focus();
}

export function listenToHand() {
  table.addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", ({ pointerType }) => {
    byTouch = pointerType !== "mouse";
    byKeys = false;
  });
  for (const type of ["pointerover", "focusin"]) {
    table.addEventListener(type, (event) => {
      /** @type {HTMLElement} */
      const choice = targetOf(event).closest("[data-for]");
      markInCentre((choice ? [choice] : choicesFor(picked)).flatMap(takenBy));
    });
  }
}
