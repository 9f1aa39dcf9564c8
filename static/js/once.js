// A form is sent once. A second tap would cancel the first answer, which may hold a login.

import { randomHex } from "./random.js";

const PATIENCE_MS = 10_000;
/** @param {Element} form */
const release = (form) => form.removeAttribute("aria-busy");
let key = randomHex();

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  const question = event.submitter?.dataset.confirm;
  if (form.hasAttribute("aria-busy") || (question && !confirm(question))) {
    return event.preventDefault();
  }
  form.querySelector("[name=request_key]")?.setAttribute("value", key);
  form.setAttribute("aria-busy", "true");
  setTimeout(release, PATIENCE_MS, form);
});

// Whoever comes Back to a form and sends it means to make another.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  key = randomHex();
  document.querySelectorAll("form[aria-busy]").forEach(release);
});
