// Carrying a card from the hand to the table.

import { targetOf } from "../elements.js";
import { table } from "./dom.js";
import { isSending } from "./moves.js";
import { held } from "./picks.js";

// A tap or a click may wander this far.
const SLACK = 14;
const LEAST_LIFT = 40;

/**
 * `line` is the height above which letting go plays the card.
 * @typedef {{card: HTMLElement, id: number, x: number, y: number, line: number, turn: string}} Grip
 * @type {Grip & {isCarried?: boolean, isOver?: boolean}}
 */
let grip = null;
let wasDrag = false;

const handAndStage = () => `${table.dataset.hand} ${table.dataset.stage}`;

/** @param {PointerEvent} event */
function take(event) {
  letGo();
  wasDrag = false;
  /** @type {HTMLElement} */
  const card = targetOf(event).closest("#hand .card");
  // A second finger means a pinch.
  if (!card || event.button || !event.isPrimary || isSending()) return;
  const top = Math.min(...held().map((other) => other.getBoundingClientRect().top));
  const line = Math.min(top, event.y - LEAST_LIFT);
  grip = { card, id: event.pointerId, x: event.x, y: event.y, line, turn: handAndStage() };
}

/** @param {PointerEvent} event */
function carry(event) {
  if (event.pointerId !== grip?.id) return;
  const [across, down] = [event.x - grip.x, event.y - grip.y];
  grip.isCarried ||= Math.hypot(across, down) > SLACK;
  grip.isOver = event.y < grip.line;
  if (grip.isCarried) grip.card.style.translate = `${across}px ${down}px`;
  followDrag();
}

/** Also after each frame, which takes the classes off, and may have taken the card. */
export function followDrag() {
  if (!grip?.isCarried) return;
  wasDrag = true;
  const isTaken = !grip.card.isConnected || grip.card.matches(".sending");
  if (isTaken || grip.turn !== handAndStage()) return letGo();
  grip.card.classList.add("dragged");
  grip.card.classList.toggle("over-table", grip.isOver);
}

function letGo() {
  if (!grip) return;
  const { card } = grip;
  grip = null;
  card.classList.remove("dragged", "over-table");
  if (!card.matches(".sending")) card.style.removeProperty("translate");
}

/** @param {(card: HTMLElement) => void} onDrop */
export function listenToDrags(onDrop) {
  addEventListener("pointerdown", take);
  addEventListener("pointermove", carry);
  addEventListener("pointercancel", letGo);
  addEventListener("keydown", ({ key }) => key === "Escape" && letGo());
  addEventListener("pointerup", ({ pointerId }) => {
    if (pointerId !== grip?.id) return;
    if (grip.isCarried && grip.isOver && !isSending()) onDrop(grip.card);
    letGo();
  });
  // A mouse clicks where a drag ends.
  /** @param {MouseEvent} event */
  const swallow = (event) => wasDrag && event.detail && event.stopPropagation();
  table.addEventListener("click", swallow, { capture: true });
}
