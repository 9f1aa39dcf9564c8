// The page's panels: beside the table where there is room, and over it on a phone.

import { find, targetOf } from "../elements.js";

export const roomy = matchMedia("(min-width: 62rem) and (min-height: 34rem)");

function arrange() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    // Unlike show(), the attribute leaves the focus where it is.
    dialog.toggleAttribute("open", roomy.matches);
  }
}

export function setUpDialogs() {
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
}
