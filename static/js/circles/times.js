// Writes each evening's time in the browser's own zone, and in the page's language and calendar.

import { findAll } from "../elements.js";

const { lang } = document.documentElement;
const ownVariety = navigator.languages.find((tag) => tag.startsWith(`${lang}-`)) ?? lang;
const format = new Intl.DateTimeFormat(lang === "fa" ? "fa-IR" : ownVariety, {
  calendar: lang === "fa" ? "persian" : "gregory",
  weekday: "long",
  day: "numeric",
  month: "long",
  hour: "numeric",
  minute: "2-digit",
});

export function showOwnTimes() {
  for (const time of findAll("time[data-own-zone]")) {
    const moment = new Date(time.getAttribute("datetime"));
    const unbroken = time.dataset.ownZone.replaceAll(" ", "\u00a0");
    time.textContent = `${format.format(moment)} (${unbroken})`;
  }
}

showOwnTimes();
