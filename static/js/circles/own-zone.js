// A circle's first time is set in the zone of its keeper's browser.

import { find } from "../elements.js";

/** @type {HTMLSelectElement} */
const zones = find("#zone");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (timeZone && timeZone !== "Etc/Unknown") {
  const isListed = Array.from(zones.options).some(({ value }) => value === timeZone);
  if (!isListed) zones.add(new Option(timeZone, timeZone), 0);
  zones.value = timeZone;
}
