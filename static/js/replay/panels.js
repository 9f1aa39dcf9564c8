// The panels beside the replay: copying a link, and saying so when a request fails.

import "../copy.js";
import { targetOf } from "../elements.js";

/**
 * @param {Element} inside
 * @param {boolean} unreachable
 */
export function showUnreachable(inside, unreachable) {
  /** @type {HTMLElement} */
  const notice = inside.closest("section")?.querySelector("[data-unreachable]");
  if (notice) notice.hidden = !unreachable;
}

document.addEventListener("htmx:beforeRequest", (event) => showUnreachable(targetOf(event), false));
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => showUnreachable(targetOf(event), true));
}

const sharing = document.querySelector("#sharing");
sharing?.addEventListener("htmx:afterSwap", () => sharing.querySelector("button")?.focus());
