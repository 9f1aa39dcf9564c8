// A bid above the lowest is chosen from a row of amounts, and made with the big button.

import { find, findAll, targetOf } from "../js/elements.js";
import { table } from "../js/table/dom.js";
import { DOUBLE_TAP, sendMove } from "../js/table/moves.js";
import { pick, picked } from "../js/table/picks.js";

const AT_ONCE = 5;
let page = 0;
let version = "";
let lastPick = picked;
let chosenAt = 0;

const amounts = () => findAll("#amounts :is([data-cancel], [data-move])");
const chosenAmount = () =>
  findAll("#amounts [data-move]").find(({ dataset }) =>
    [picked.name, picked.name ? null : picked.hint].includes(dataset.move),
  );

export function showBids() {
  const [all, chosen] = [amounts(), chosenAmount()];
  // The row turns to what is chosen, such as a hint's bid.
  if (version !== table.dataset.version || picked !== lastPick)
    page = Math.floor(Math.max(all.indexOf(chosen), 0) / AT_ONCE);
  [version, lastPick] = [table.dataset.version, picked];
  for (const [place, amount] of all.entries()) {
    amount.classList.toggle("near", Math.floor(place / AT_ONCE) === page);
    amount.setAttribute("aria-pressed", String(amount === (chosen ?? all[0])));
  }
  find("#lower").setAttribute("aria-disabled", String(page === 0));
  find("#higher").setAttribute("aria-disabled", String((page + 1) * AT_ONCE >= all.length));
  const jump = find("#jump");
  [jump.hidden, find("#raise").hidden] = [!chosen, Boolean(chosen)];
  jump.textContent = chosen ? jump.dataset.label.replace("{bid}", chosen.textContent) : "";
}

function bid() {
  sendMove(chosenAmount().dataset.move, find("#jump"));
}

table.addEventListener("chosen", (event) => {
  const amount = targetOf(event);
  if (!amount.matches("#amounts *")) return;
  // A second tap confirms, as it does with a card. The second half of a double tap does not.
  if (amount.dataset.move === picked.name) {
    if (event.detail < 2 && performance.now() - chosenAt > DOUBLE_TAP) bid();
    return;
  }
  chosenAt = performance.now();
  pick({ name: amount.dataset.move });
  if (!event.detail) find("#jump").focus();
});

table.addEventListener("click", (event) => {
  const button = targetOf(event);
  if (button.id === "jump") bid();
  if (!button.matches("#lower, #higher") || button.matches('[aria-disabled="true"]')) return;
  page += button.id === "higher" ? 1 : -1;
  showBids();
});
