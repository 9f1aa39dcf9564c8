// The score sheet and the chat: beside the table where there is room, and over it on a phone.

import { find, targetOf } from "../elements.js";
import { parse, table } from "./dom.js";
import { morph } from "./morph.js";
import { ask } from "./requests.js";

const roomy = matchMedia("(min-width: 62rem) and (min-height: 34rem)");
/** @type {HTMLDialogElement} */
const menu = find("#menu");
let latestAsked = 0;

async function refreshSheet() {
  if (!menu.open) return;
  const asked = ++latestAsked;
  const answer = await ask("sheet/");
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

function arrange() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    // Unlike show(), the attribute leaves the focus where it is.
    dialog.toggleAttribute("open", roomy.matches);
  }
  refreshSheet();
}

export function setUpPanels() {
  arrange();
  roomy.addEventListener("change", arrange);
  document.addEventListener("click", (event) => {
    const target = targetOf(event);
    /** @type {HTMLElement} */
    const opener = target.closest("[data-opens]");
    if (opener) {
      /** @type {HTMLDialogElement} */
      const dialog = find(`#${opener.dataset.opens}`);
      if (!dialog.open) dialog.showModal();
      if (opener.closest("#dock")) find(".inviting")?.setAttribute("open", "");
      dialog.dispatchEvent(new Event("opened"));
    } else if (target.closest("[data-closes]") || (target.matches("dialog") && !roomy.matches)) {
      target.closest("dialog").close();
    }
  });
  menu.addEventListener("opened", refreshSheet);
  menu.addEventListener("sending", (event) => {
    if ("leavesMenu" in targetOf(event).dataset && !roomy.matches) menu.close();
  });
  // A switch that the site refused goes back to what is so.
  menu.addEventListener("refused", refreshSheet);
}
