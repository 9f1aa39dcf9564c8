// A puzzle is played as a table is, but its move goes to be judged, and no card leaves the hand.

import "../once.js";
import { find, targetOf } from "../elements.js";
import { setUpDialogs } from "../table/dialogs.js";
import { parse, table } from "../table/dom.js";
import { listenToHand } from "../table/hand.js";
import { DOUBLE_TAP } from "../table/moves.js";
import { announce, toast } from "../table/notices.js";
import { pick, picked } from "../table/picks.js";
import { post, reasonOf, tellWhileWaiting } from "../table/requests.js";

const panel = Object.assign(document.createElement("div"), { id: "advice" });
let [hasTried, isAsking, answeredAt] = [false, false, 0];

/** @param {string} move An empty one asks for the answer. */
async function tryMove(move) {
  if (isAsking || find("[data-best]")) return;
  isAsking = true;
  const answer = await tellWhileWaiting(
    post("answer/", { move, ...(hasTried && { retry: "on" }) }),
  );
  isAsking = false;
  if (!answer.ok) return toast(reasonOf(answer));
  [hasTried, answeredAt] = [true, performance.now()];
  panel.replaceChildren(parse(answer.text));
  const { best, bestCard } = find("div", panel).dataset;
  pick(best ? { name: bestCard || undefined, hint: best } : {});
  find(".primary", panel).focus({ preventScroll: true });
  announce(find("div", panel).textContent);
}

table.addEventListener("move", (event) => {
  event.preventDefault();
  tryMove(/** @type {CustomEvent<string>} */ (event).detail);
});
table.addEventListener("picked", () => {
  if (picked.name && !find("[data-best]")) panel.replaceChildren();
});
panel.addEventListener("click", (event) => {
  // The panel may have appeared under the second half of a double tap.
  if (event.detail && performance.now() - answeredAt < DOUBLE_TAP) return event.preventDefault();
  const { id } = targetOf(event);
  if (id === "next-puzzle") location.assign(document.body.dataset.following);
  if (id === "give-up") tryMove("");
  if (id !== "try-again") return;
  panel.replaceChildren();
  find("#dock [data-move], #hand [data-move], #hand .card").focus({ preventScroll: true });
});

find("#felt").append(panel);
listenToHand();
setUpDialogs();
pick({});
