import { find, findAll } from "../elements.js";
import { phrases } from "./dom.js";
import { toast } from "./notices.js";

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  // The clipboard API is missing over plain http, which is how a home network is served.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  toast(phrases.copied);
}

export function setUpInvitations() {
  for (const invitation of findAll(".invitation")) {
    /** @type {HTMLInputElement} */
    const field = find(".link", invitation);
    const share = find("[data-share]", invitation);
    find("[data-copy]", invitation).addEventListener("click", () => copy(field).catch(() => {}));
    share.hidden = !navigator.share;
    share.addEventListener("click", () =>
      navigator.share({ text: phrases.invitation, url: field.value }).catch(() => {}),
    );
  }
}
