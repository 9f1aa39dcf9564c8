// Choosing a move by thumb, mouse or keys. What is legal comes from `data-move`, never from here.

import { find, findAll, phrases, table } from "./dom.js";
import { isSending, sendMove } from "./moves.js";
import { toast } from "./notices.js";
import { post, reasonOf, tellWhileWaiting } from "./requests.js";
import { hurry } from "./stage.js";

/** The raised card's code, or the move on a button that waits for its second tap. */
let picked = null;
let hinted = null;
let byTouch = false;
let byKeys = false;

const held = () => findAll("#hand .card");
const choicesFor = (code) => findAll(`#choices [data-for="${code}"]`);
const takenBy = (choice) => choice.dataset.takes?.split(" ") ?? [];
const inPool = (code) => find(`#centre [data-card="${code}"]`);
const nameOf = (element) => element.dataset.card ?? element.dataset.move;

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
    card.setAttribute("aria-pressed", card.dataset.card === picked);
    card.setAttribute("aria-disabled", isMyTurn && !isOffered && "whyNot" in card.parentNode.dataset);
  }
  for (const button of findAll("#choices button")) {
    button.hidden = !(button.dataset.for ? choices.includes(button) : choices.length);
  }
  choices.forEach(illustrate);
  markInPool(choices.flatMap(takenBy));
}

function illustrate(choice) {
  if (find(".card", choice)) return;
  for (const code of takenBy(choice)) {
    const picture = inPool(code).cloneNode(true);
    picture.className = "card";
    choice.append(picture);
  }
}

function markInPool(codes) {
  for (const card of findAll("#centre [data-card]")) {
    card.classList.toggle("takeable", codes.includes(card.dataset.card));
  }
}

function play(move, element) {
  picked = hinted = null;
  showPick();
  sendMove(move, element);
}

function tapCard(card, event) {
  const { card: code, move } = card.dataset;
  const choices = choicesFor(code);
  const isSure = picked === code || !(byTouch || choices.length);
  if (move && isSure) return play(move, card);
  if (!move && !choices.length) {
    const { whyNot } = card.parentNode.dataset;
    if (whyNot) return toast(whyNot);
    if (!byTouch && !("myTurn" in table.dataset)) return toast(phrases.notYourTurn);
  }
  pick(picked === code ? null : code);
  if (!event.detail && picked) choices[0]?.focus();
}

function tapChoice(choice) {
  const card = find(`#hand [data-card="${choice.dataset.for}"]`);
  if (byKeys) card.focus();
  play(choice.dataset.move ?? card.dataset.move, card);
}

function tapButton(button) {
  const { move } = button.dataset;
  // Naming trump decides a whole hand, so a thumb confirms it as it does a card.
  if (!byTouch || picked === move || !button.closest("#trump-picker")) return play(move, button);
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

function onClick(event) {
  const target = event.target.closest("button");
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

function onKey(event) {
  byKeys = true;
  byTouch = false;
  if (event.target.closest("input, select, dialog") || event.altKey || event.metaKey) return;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key === "Escape") backOut();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const offered = findAll(
    '#banner .button, #dock button:not([hidden]), #hand .card:not([aria-disabled="true"])',
  ).filter((it) => it.offsetParent);
  const place = offered.indexOf(document.activeElement);
  offered.at(place < 0 ? 0 : (place + step) % offered.length)?.focus();
}

export function keepPick(before) {
  if (before?.table.dataset.version !== table.dataset.version) hinted = null;
  const isSameHand = before?.table.dataset.hand === table.dataset.hand;
  const remains = findAll("#hand .card, [data-move]").some((it) => nameOf(it) === picked);
  const wasChoosing = before?.focused?.matches("#choices button");
  pick(isSameHand && remains ? picked : null);
  if (wasChoosing && !before.focused.hidden) before.focused.focus();
  keepFocus(before);
}

/** When the focused card has been played, its neighbour takes over. Nothing else moves the focus. */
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
    table.addEventListener(type, ({ target }) => {
      const choice = target.closest("[data-for]");
      markInPool((choice ? [choice] : choicesFor(picked)).flatMap(takenBy));
    });
  }
}
