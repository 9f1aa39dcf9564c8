// A `data-copy` button copies the link in its form, and then says so.

import { find, targetOf } from "./elements.js";

document.addEventListener("click", async (event) => {
  /** @type {HTMLButtonElement} */
  const button = targetOf(event).closest("[data-copy]");
  if (!button) return;
  /** @type {HTMLInputElement} */
  const field = find("[readonly]", button.form);
  field.select();
  // Over plain http there is no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else if (!document.execCommand("copy")) return;
  button.querySelector("span").textContent = button.dataset.copy;
});
