// Keeps the summary and the buttons of quick play true to what is chosen under them.

import { find, findAll } from "./elements.js";

const form = find("#quick-play");

function showChoices() {
  for (const label of findAll("[data-shows]", form)) {
    const field = `[name="${label.dataset.shows}"]`;
    const chosen = find(`${field} :checked`, form) ?? find(`${field}:checked`, form)?.parentElement;
    if (chosen) label.textContent = chosen.textContent.trim();
  }
}

form.addEventListener("change", showChoices);
addEventListener("pageshow", showChoices);
showChoices();
