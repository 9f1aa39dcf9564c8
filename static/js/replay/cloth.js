// Lays a scene on the cloth. The server worked the scene out, so this knows no rule.
import { find, findAll } from "../elements.js";

const player = find("#player");
/** @param {string} selector */
const all = (selector) => findAll(selector, player);
const pack = player.querySelector("[data-pack]");
const cards = new Map(all("[data-card]").map((card) => [card.dataset.card, card]));
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Animation[]} */
const animations = [];

/** @typedef {{x: number, y: number, width: number, seen: boolean}} Position */

/**
 * @param {ReplayScene} scene
 * @param {{moving: boolean, better: string[]}} options
 */
export function lay(scene, { moving, better }) {
  const before = moving && !stillness.matches ? measure() : null;
  for (const animation of animations.splice(0)) animation.cancel();
  place(scene.zones);
  for (const [code, card] of cards) {
    card.classList.toggle("lit", scene.lit.includes(code));
    card.classList.toggle("better", better.includes(code));
  }
  for (const element of all("[data-text]")) element.textContent = scene.texts[element.dataset.text];
  for (const element of all("[data-when]"))
    element.hidden = !scene.flags.includes(element.dataset.when);
  for (const element of all("[data-place]")) {
    element.classList.toggle("to-act", Number(element.dataset.place) === scene.turn);
  }
  if (before) for (const [card, to] of measure()) travel(card, before.get(card), to);
}

// A card that is moved has its picture drawn afresh, which is slow, so the others stay put.
/** @param {Record<string, string>} zones */
function place(zones) {
  const wanted = new Map(
    all("[data-zone]").map((zone) => {
      const codes = zones[zone.dataset.zone]?.split(" ") ?? [];
      return [zone, codes.map((code) => cards.get(code))];
    }),
  );
  for (const [zone, held] of wanted) {
    pack.append(...findAll(":scope > *", zone).filter((card) => !held.includes(card)));
  }
  for (const [zone, held] of wanted) {
    held.forEach((card, at) => {
      if (zone.children[at] !== card) zone.insertBefore(card, zone.children[at] ?? null);
    });
  }
}

function measure() {
  return new Map(
    [...cards.values()].map((card) => {
      const { x, y, width, height } = card.getBoundingClientRect();
      const seen = !card.closest(".heap");
      return [card, { x: x + width / 2, y: y + height / 2, width, seen }];
    }),
  );
}

/**
 * @param {HTMLElement} card
 * @param {Position} from
 * @param {Position} to
 */
function travel(card, from, to) {
  const [x, y] = [from.x - to.x, from.y - to.y];
  if (!(from.seen || to.seen) || Math.hypot(x, y) < 1) return;
  const start = `translate(${x}px, ${y}px) scale(${from.width / to.width})`;
  const animation = card.animate(
    {
      transform: [start, "none"],
      opacity: [Number(from.seen), 1, Number(to.seen)],
      visibility: ["visible", "visible"],
    },
    { duration: to.seen ? 260 : 420, easing: "ease-out" },
  );
  animations.push(animation);
}
