// "Try again from here" starts from the move that is shown, or from just before a reviewed slip.

import "../once.js";
import { find } from "../elements.js";

/** @type {HTMLFormElement} */
const form = find("#again");

function follow() {
  const { at, isSlip } = find("#player").dataset;
  const last = Number(form.dataset.moves) - 1;
  const kept = Math.min(Math.max(0, Number(at) - (isSlip === "true" ? 1 : 0)), last);
  find("[name=moves]", form).setAttribute("value", String(kept));
}

if (form) {
  document.addEventListener("step", follow);
  follow();
}
