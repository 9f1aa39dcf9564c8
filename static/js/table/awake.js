// Keeps the screen on while a match is under way, or somebody waits on the bench for one to end.

import { find } from "../elements.js";
import { LIVE } from "./dom.js";

/** @type {WakeLockSentinel} */
let lock = null;
let isAsking = false;

const isWanted = () =>
  !["lobby", "match_over"].includes(find(LIVE).dataset.stage) && !document.hidden;

export async function keepAwake() {
  if (isWanted() && (!lock || lock.released) && !isAsking) {
    isAsking = true;
    try {
      lock = await navigator.wakeLock?.request("screen");
    } catch {
      // A low battery, or Safari before the first tap. The next frame or tap asks again.
    }
    isAsking = false;
  }
  if (!isWanted() && lock?.released === false) lock.release();
}

// The browser lets go whenever the page is hidden.
document.addEventListener("visibilitychange", keepAwake);
addEventListener("click", keepAwake);
