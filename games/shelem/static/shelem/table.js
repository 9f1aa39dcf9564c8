// Shelem's turns that are more than one tap: a jump in the bidding, the discards, the first lead.

import { find, findAll } from "../js/elements.js";
import { sparePicture, table } from "../js/table/dom.js";
import { showBids } from "./bidding.js";
import { showMarks } from "./discards.js";

/** Each way to name trump shows its suit. */
function showSuits() {
  for (const choice of findAll("#choices [data-for]:not([hidden], :has(.suit))")) {
    const suit = (choice.dataset.move ?? choice.dataset.for).at(-1);
    const mark = sparePicture(".mark");
    const use = mark.firstElementChild;
    use.setAttribute("href", use.getAttribute("href").replace(/#.*/, `#${suit}`));
    mark.setAttribute("class", `mark ${suit}`);
    const holder = Object.assign(document.createElement("span"), { className: "suit" });
    holder.append(mark);
    choice.prepend(holder);
  }
}

function show() {
  if (table.dataset.game !== "shelem") return;
  if (find("#amounts")) showBids();
  showMarks();
  showSuits();
}

// This comes after every frame too, which takes off whatever a script has added.
table.addEventListener("picked", show);
show();
