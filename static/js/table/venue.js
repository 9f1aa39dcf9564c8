// What a table shares with its venue's page: the round's clock, and the way back after a match.

import { find, findAll } from "../elements.js";
import { goTo } from "./actions.js";

const TIME_TO_READ_THE_RESULT = 10_000;
const numbers = new Intl.NumberFormat(document.documentElement.lang, { minimumIntegerDigits: 2 });
let ticking = 0;

/** Each `data-countdown` starts from the milliseconds that the server says are left. */
export function followCountdowns() {
  clearInterval(ticking);
  const [clocks, since] = [findAll("[data-countdown]"), Date.now()];
  const tick = () => {
    for (const clock of clocks) {
      const left = Number(clock.dataset.countdown) - (Date.now() - since);
      const seconds = Math.max(0, Math.ceil(left / 1000));
      clock.textContent = [Math.floor(seconds / 60), seconds % 60].map(numbers.format).join(":");
    }
  };
  tick();
  if (clocks.length) ticking = setInterval(tick, 250);
}

/**
 * Whoever sees the match end goes back to its venue, unless they begin to look around.
 * @param {Before | null} before
 */
export function returnToVenue(before) {
  const way = find("[data-returns]");
  if (!way || !before || before.table.querySelector("[data-returns]")) return;
  const going = setTimeout(goTo, TIME_TO_READ_THE_RESULT, way.getAttribute("href"));
  const stay = () => clearTimeout(going);
  for (const type of ["click", "input", "pagehide"]) addEventListener(type, stay, { once: true });
}
