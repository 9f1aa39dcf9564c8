// The chart of chances follows the replay, and a tap on it goes to that move.

import { find, findAll, targetOf } from "../elements.js";

const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

function follow() {
  const chart = find("#chart");
  if (!chart) return;
  const move = Math.min(Number(find("#player").dataset.at), Number(chart.dataset.moves));
  find(".now", chart).setAttribute("transform", `translate(${move})`);
  for (const figure of findAll("[data-percents]", chart)) {
    const percents = figure.dataset.percents.split(" ");
    figure.textContent = percent.format(Number(percents[Math.max(0, move - 1)]) / 100);
  }
}

document.addEventListener("step", follow);
document.addEventListener("htmx:afterSwap", follow);
document.addEventListener("click", (event) => {
  const picture = targetOf(event).closest("#chart svg");
  if (!picture) return;
  const { x, width } = picture.getBoundingClientRect();
  const move = Math.round(((event.clientX - x) / width) * Number(find("#chart").dataset.moves));
  location.replace(`#move-${move}`);
});
follow();
