// Scenes play one after another over the table, which is always current and never waits for them.

import { find, room } from "./dom.js";

// After a burst, older scenes are dropped rather than shown long after their time.
const LONGEST_QUEUE = 4;
const queue = [];
let playing = null;
let whenIdle = () => {};

export const isBusy = () => playing !== null;

export function onIdle(listener) {
  whenIdle = listener;
}

/** `scene(set, wait)` draws in `set`, and pauses with `wait(milliseconds or a promise)`. */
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
    const set = document.createElement("div");
    set.setAttribute("aria-hidden", "true");
    find("#stage")?.append(set);
    const wait = (it) =>
      new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason));
        if (typeof it === "number") setTimeout(resolve, it);
        else Promise.resolve(it).then(resolve, reject);
      });
    await queue.shift()(set, wait).catch((error) => signal.aborted || reportError(error));
    set.remove();
  }
  playing = null;
  delete room.dataset.busy;
  whenIdle();
}
