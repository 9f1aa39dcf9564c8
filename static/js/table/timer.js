// The countdown. It starts from the time that the server says is left, so a wrong clock is harmless.

import { find } from "../elements.js";

const HURRY_UNDER = 10;
const numbers = new Intl.NumberFormat(document.documentElement.lang, { useGrouping: false });
/** @type {number} */
let ticking = null;

export function followTimer() {
  clearInterval(ticking);
  const timer = find("#timer");
  if (!timer) return;
  const endsAt = Date.now() + Number(timer.dataset.left);
  const tick = () => {
    const seconds = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    timer.textContent = numbers.format(seconds);
    timer.classList.toggle("urgent", seconds < HURRY_UNDER);
  };
  tick();
  ticking = setInterval(tick, 250);
}
