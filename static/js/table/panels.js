// The score sheet, which is fetched while its panel is open.

import { find, targetOf } from "../elements.js";
import { roomy, setUpDialogs } from "./dialogs.js";
import { parse, table } from "./dom.js";
import { morph } from "./morph.js";
import { ask } from "./requests.js";

const PATIENCE = 8000;
const PAUSE_AFTER_FAILURE = 1500;

/** @type {HTMLDialogElement} */
const menu = find("#menu");
let latestAsked = 0;

async function refreshSheet() {
  if (!menu.open) return;
  const asked = ++latestAsked;
  const answer = await ask("sheet/", { patience: PATIENCE });
  // An open menu would otherwise stay empty after one lost request.
  if (!answer && asked === latestAsked) setTimeout(refreshSheet, PAUSE_AFTER_FAILURE);
  const sheet = answer?.ok && find("#sheet", parse(answer.text));
  if (!sheet || asked !== latestAsked) return;
  morph(find("#sheet"), sheet);
  htmx.process(find("#sheet"));
}

/** @param {Before | null} before */
export function followSheet(before) {
  /** @param {string} name */
  const hasChanged = (name) => before.table.dataset[name] !== table.dataset[name];
  if (before && (hasChanged("edits") || hasChanged("stage"))) refreshSheet();
}

export function setUpPanels() {
  setUpDialogs();
  refreshSheet();
  roomy.addEventListener("change", refreshSheet);
  menu.addEventListener("opened", refreshSheet);
  menu.addEventListener("sending", (event) => {
    if ("leavesMenu" in targetOf(event).dataset && !roomy.matches) menu.close();
  });
  // A switch that the site refused goes back to what is so.
  menu.addEventListener("refused", refreshSheet);
}
