// The scene of a capture.

import { find, findAll } from "../js/elements.js";
import { slide, sparks } from "../js/table/motion.js";
import { gatherAt, sceneMakers } from "../js/table/scenes.js";

const CAPTURE_RESTS = 750;

/**
 * First the card that was played, then the cards that it takes, then whose pile they join.
 * @type {SceneMaker}
 */
const capture = (markup, bringIn, centreBefore) => async (layer, wait) => {
  layer.append(...centreBefore, ...markup.children);
  const tray = find(".tray", layer);
  const played = find(".best", tray);
  const taken = findAll(".card:not(.best)", tray);
  /** @param {HTMLElement} card */
  const lying = (card) => find(`.pool [data-card="${card.dataset.card}"]`, layer);
  for (const card of taken) {
    card.style.visibility = "hidden";
    lying(card)?.classList.add("takeable");
  }
  if (played) await wait(bringIn(played));
  await wait(400);
  const joining = taken.map((card) => {
    const source = lying(card);
    card.style.visibility = "";
    if (source) source.style.visibility = "hidden";
    return source && slide(card, source);
  });
  tray.classList.add("whole");
  await wait(Promise.all(joining));
  const isCelebrated = find("[data-sparks]", tray);
  if (isCelebrated) sparks(12, 130);
  await wait(isCelebrated ? 2 * CAPTURE_RESTS : CAPTURE_RESTS);
  await wait(gatherAt(markup.dataset.to, [tray]));
};

sceneMakers.set("capture", capture);
