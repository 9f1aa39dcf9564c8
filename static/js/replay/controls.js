// Stepping through a hand, by buttons, slider, keys, taps and swipes.
import { find, findAll, targetOf } from "../elements.js";
import { lay } from "./cloth.js";

const PAUSE = 1300;
const SWIPE = 40;
const LONG_CAPTION = 100;

const player = find("#player");
const board = find(".board", player);
const caption = find(".caption", player);
/** @type {HTMLInputElement} */
const slider = find("[type=range]", player);
const autoplay = find("[data-autoplay]", player);
const steps = findAll("[data-scene]");
const last = steps.length - 1;
let current = 0;
/** @type {number} */
let timer = null;
/** @type {number} */
let addressTimer = null;
/** @type {PointerEvent} */
let pressed = null;

/** @type {Record<string, () => number>} */
const targets = {
  first: () => 0,
  back: () => current - 1,
  forward: () => current + 1,
  last: () => last,
};
/** @type {Record<string, string>} */
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };
/** @param {number} number */
const within = (number) => Math.min(Math.max(number, 0), last);

/**
 * @param {number} number
 * @param {HTMLElement} [slip] A line of the review, whose advice replaces the step's own words.
 */
function show(number, slip = null) {
  const moving = Math.abs(number - current) === 1 && !slip;
  steps[current].removeAttribute("aria-current");
  current = within(number);
  const step = steps[current];
  step.setAttribute("aria-current", "step");
  lay(JSON.parse(step.dataset.scene), { moving, better: slip?.dataset.better.split(" ") ?? [] });

  const words = document.createElement("span");
  words.append(...(slip?.querySelector(".advice") ?? step).cloneNode(true).childNodes);
  caption.replaceChildren(words);
  caption.classList.toggle("long", words.textContent.length > LONG_CAPTION);
  slider.value = player.dataset.at = String(current);
  slider.setAttribute("aria-valuetext", step.dataset.label);
  player.dataset.isSlip = String(Boolean(slip));
  document.dispatchEvent(new Event("step"));
  for (const button of findAll("[data-go]", player)) {
    button.setAttribute("aria-disabled", String(within(targets[button.dataset.go]()) === current));
  }
}

// Browsers refuse to change the address as often as a held key repeats.
function keepInAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#move-${current}`), 300);
}

/**
 * @param {number} number
 * @param {HTMLElement} [slip]
 */
function go(number, slip) {
  setPlaying(false);
  show(number, slip);
  keepInAddress();
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(playOn, PAUSE) : null;
  autoplay.setAttribute("aria-pressed", String(playing));
}

function playOn() {
  show(current === last ? 0 : current + 1);
  keepInAddress();
  if (current === last) setPlaying(false);
}

function togglePlaying() {
  setPlaying(timer === null);
  if (timer !== null) playOn();
}

function followAddress() {
  const asked = location.hash.match(/^#move-(\d+)$/);
  show(asked ? Number(asked[1]) : current);
}

document.addEventListener("click", (event) => {
  /** @type {HTMLElement} */
  const button = targetOf(event).closest("[data-go]");
  if (button) go(targets[button.dataset.go]());
  /** @type {HTMLElement} */
  const link = targetOf(event).closest("a[data-step]");
  if (!link) return;
  event.preventDefault();
  go(Number(link.dataset.step), "better" in link.dataset ? link : null);
  if (player.getBoundingClientRect().top < 0) {
    player.scrollIntoView();
    player.focus();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (targetOf(event).matches("select, input:not([type=range])")) return;
  if (event.key in keys) go(targets[keys[event.key]]());
  else if (event.key === " " && !targetOf(event).matches("button, summary")) togglePlaying();
  else return;
  event.preventDefault();
});

board.addEventListener("pointerdown", (event) => (pressed = event.button === 0 ? event : null));
board.addEventListener("pointerup", ({ clientX }) => {
  if (!pressed) return;
  const { x, width } = board.getBoundingClientRect();
  const swept = clientX - pressed.clientX;
  const forward = Math.abs(swept) > SWIPE ? swept < 0 : clientX > x + width / 2;
  pressed = null;
  go(current + (forward ? 1 : -1));
});
slider.addEventListener("input", () => go(slider.valueAsNumber));
autoplay.addEventListener("click", togglePlaying);
addEventListener("hashchange", followAddress);
followAddress();
