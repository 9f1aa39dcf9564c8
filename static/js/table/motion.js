// Small movements. With reduced motion they take no time, and only the pauses remain.

import { find } from "../elements.js";
import { sparePicture } from "./dom.js";
import { paced } from "./pace.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

/**
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} [options]
 * @returns {Promise<unknown>}
 */
export function animate(element, frames, options) {
  if (reduced.matches || document.hidden) return Promise.resolve();
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: 280, easing: EASING, fill: "backwards", ...options };
  const animation = element.animate(frames, timing);
  animation.playbackRate = 1 / paced("motion", 1);
  return animation.finished.catch(() => {});
}

/** @param {Element | DOMRect} target */
const boxOf = (target) => (target instanceof Element ? target.getBoundingClientRect() : target);
/** @param {string} place */
export const seatAt = (place) => find(`#${place} .avatar`) ?? find("#centre");
/** @param {string} place */
export const cardsAt = (place) => find(`#${place} .backs`) ?? seatAt(place);
/** @param {string} place */
export const pileOf = (place) =>
  find(`.pile[data-side="${find(`#${place}`)?.dataset.side}"] .heap`) ?? seatAt(place);

/**
 * The transform that would put an element over another, or over a rectangle.
 * @param {Element} element
 * @param {Element | DOMRect} target
 * @param {number} [scale]
 */
function onto(element, target, scale) {
  const [from, to] = [boxOf(element), boxOf(target)];
  const x = to.x + to.width / 2 - (from.x + from.width / 2);
  const y = to.y + to.height / 2 - (from.y + from.height / 2);
  return `translate(${x}px, ${y}px) scale(${scale ?? to.width / from.width})`;
}

/**
 * @param {Element} element
 * @param {Element | DOMRect} from
 * @param {KeyframeAnimationOptions} [options]
 */
export function slide(element, from, options) {
  return animate(element, { transform: [onto(element, from), "none"] }, options);
}

/**
 * Brings an element home from so many pixels away.
 * @param {Element} element
 * @param {number} x
 * @param {number} y
 */
export function shift(element, x, y) {
  return animate(element, { transform: [`translate(${x}px, ${y}px)`, "none"] }, { duration: 180 });
}

/**
 * @param {Element} element
 * @param {Element | DOMRect} from
 * @param {KeyframeAnimationOptions} [options]
 */
export function arrive(element, from, options) {
  return animate(
    element,
    { transform: [onto(element, from, 0.4), "none"], opacity: [0, 1, 1] },
    options,
  );
}

/**
 * @param {Element} element
 * @param {Element | DOMRect} to
 * @param {KeyframeAnimationOptions} [options]
 */
export function depart(element, to, options) {
  const frames = { transform: ["none", onto(element, to, 0.3)], opacity: [1, 1, 0] };
  return animate(element, frames, { duration: 340, easing: "ease-in", fill: "both", ...options });
}

/**
 * Carries something by way of the table's middle, where it is large enough to be noticed.
 * @param {Element} element
 * @param {Element} from
 */
export function carry(element, from) {
  const middle = onto(element, find("#centre"), 3);
  const frames = { transform: [onto(element, from, 1), middle, "none"], easing: "ease-in-out" };
  return animate(element, frames, { duration: 1100, easing: "linear" });
}

/**
 * Stars that fly out from the middle of the table.
 * @param {number} count
 * @param {number} reach
 */
export function sparks(count, reach) {
  for (let index = 0; index < count; index++) {
    const star = sparePicture(".star");
    const angle = (index / count) * 2 * Math.PI;
    const distance = reach * (index % 2 ? 1 : 0.72);
    star.classList.add("spark");
    find("#room").append(star);
    const away = `translate(${Math.cos(angle) * distance}px, ${Math.sin(angle) * distance}px)`;
    const frames = { transform: ["scale(0)", `${away} rotate(180deg)`], opacity: [1, 1, 0] };
    animate(star, frames, { duration: 1500, delay: (index % 3) * 140 }).then(() => star.remove());
  }
}
