// Scenes play one after another over the table, which is always current and never waits for them.

import { find } from "../elements.js";
import { room } from "./dom.js";
import { paced } from "./pace.js";

// After a burst, older scenes are dropped rather than shown long after their time.
const LONGEST_QUEUE = 4;
/** @type {Scene[]} */
const queue = [];
/** @type {AbortController} */
let playing = null;
let whenIdle = () => {};

export const isBusy = () => playing !== null;

/** @param {() => void} listener */
export function onIdle(listener) {
  whenIdle = listener;
}

/** @param {Scene} scene */
export function perform(scene) {
  if (queue.push(scene) > LONGEST_QUEUE) queue.shift();
  if (!playing) run();
}

/** The player is ready to act, so they have seen enough. */
export function hurry() {
  queue.length = 0;
  playing?.abort();
}

async function run() {
  room.dataset.busy = "";
  while (queue.length) {
    playing = new AbortController();
    const { signal } = playing;
    const layer = document.createElement("div");
    layer.setAttribute("aria-hidden", "true");
    find("#stage")?.append(layer);
    /** @type {Wait} */
    const wait = (pause) =>
      new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason));
        if (typeof pause === "number") setTimeout(resolve, paced("rest", pause));
        else Promise.resolve(pause).then(resolve, reject);
      });
    await queue
      .shift()(layer, wait)
      .catch((error) => signal.aborted || reportError(error));
    layer.remove();
  }
  playing = null;
  delete room.dataset.busy;
  whenIdle();
}
