// A bot's remark, in a bubble by its face. It is decoration: no screen reader hears it.

import { find, findAll } from "../elements.js";
import { table } from "./dom.js";
import { stillness } from "./stillness.js";

const LASTS = 3200;
const GAP = 8;
const NOT_AGAIN_WITHIN = 6;
// How far a bubble may move from its best place, to get out of the way.
const SHIFTS = [0, 12, 24, 48, 72, 96, 128, 160];
const NEAR = 24;
// Cards land in the middle of the table, but not out to its very edge.
const CENTRE_MARGIN = 20;
const ALWAYS_CLEAR = "#banner, #score > *, .tools button, .seat .avatar";
const CLEAR_IN_PLAY = `#table :is([data-card], button, a, #corner > *, #crown, #status p,
  .seat > b, .notes > *, .pile > *)`;
/** @type {string[]} */
const recent = [];
/** @type {HTMLElement} */
let bubble = null;

const isMuted = () => document.documentElement.dataset.botTalk === "off";
const silence = () => bubble?.remove();

function obstacles() {
  const isOver = Boolean(find("#banner"));
  const kept = findAll(isOver ? ALWAYS_CLEAR : `${ALWAYS_CLEAR}, ${CLEAR_IN_PLAY}`);
  const boxes = kept.map((element) => element.getBoundingClientRect());
  if (isOver) return boxes;
  const { x, y, width, height } = find("#centre").getBoundingClientRect();
  return [...boxes, new DOMRect(x + CENTRE_MARGIN, y, width - 2 * CENTRE_MARGIN, height)];
}

/**
 * Where the bubble's top left corner could go, the best first.
 * @param {DOMRect} face
 * @param {number} width
 * @param {number} height
 */
function spotsBy(face, width, height) {
  const centred = face.left + (face.width - width) / 2;
  const x = Math.max(2, Math.min(centred, innerWidth - width - 2));
  const y = face.top + (face.height - height) / 2;
  return SHIFTS.flatMap((shift) => [
    { side: "above", shift, x, y: face.top - height - GAP - shift },
    { side: "left", shift, x: face.left - width - GAP, y: y + shift },
    { side: "right", shift, x: face.right + GAP, y: y + shift },
    { side: "below", shift, x, y: face.bottom + GAP + shift },
  ]);
}

/**
 * Puts the bubble where it hides nothing, and returns whether there is such a place.
 * @param {DOMRect} face
 * @param {DOMRect[]} taken
 */
function place(face, taken) {
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const spot = spotsBy(face, width, height).find(({ shift, x, y }) => {
    const isOnScreen = x >= 0 && y >= 0 && x + width <= innerWidth && y + height <= innerHeight;
    /** @param {DOMRect} box */
    const covers = (box) =>
      box.left < x + width && box.right > x && box.top < y + height && box.bottom > y;
    return isOnScreen && (shift <= NEAR || bubble.matches(".afar")) && !taken.some(covers);
  });
  if (!spot) return false;
  bubble.dataset.side = spot.side;
  Object.assign(bubble.style, { left: `${spot.x}px`, top: `${spot.y}px` });
  bubble.style.setProperty("--face-x", `${face.left + face.width / 2 - spot.x}px`);
  bubble.style.setProperty("--face-y", `${face.top + face.height / 2 - spot.y}px`);
  return true;
}

/**
 * @param {string} seatId
 * @param {string} text
 */
function say(seatId, text) {
  const face = find(`#${seatId} .avatar`);
  if (!face?.matches(".bot") || isMuted() || !("chat" in table.dataset)) return;
  silence();
  const own = Object.assign(document.createElement("p"), { id: "remark" });
  own.setAttribute("aria-hidden", "true");
  const className = [...face.classList].find((name) => name.startsWith("is-"));
  own.append(Object.assign(document.createElement("span"), { className }), text);
  document.body.append(own);
  bubble = own;
  const [box, taken] = [face.getBoundingClientRect(), obstacles()];
  // A bubble that cannot stay by its speaker shows their face.
  const fits = ["", "narrow", "afar", "narrow afar"].some((shape) => {
    own.className = shape;
    return place(box, taken);
  });
  if (!fits) return silence();
  if (recent.push(text) > NOT_AGAIN_WITHIN) recent.shift();
  setTimeout(() => own.remove(), LASTS);
}

/** @param {Before | null} before */
export function showRemark(before) {
  if (!before) return;
  const [was, now] = [before.table.dataset, table.dataset];
  // The hand's result, and the next deal, need the room.
  if (was.stage !== now.stage && (was.hand !== now.hand || find("#banner"))) silence();
  const face = find(".seat [data-remark]");
  if (!face || (was.hand === now.hand && was.moves === now.moves)) return;
  const [seatId, text] = [face.closest(".seat").id, face.dataset.remark];
  if (!recent.includes(text)) stillness().then(() => say(seatId, text));
}

addEventListener("resize", silence);
