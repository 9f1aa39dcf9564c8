// The scenes that a frame can ask for with `data-scene`. Each is given a copy of its markup.

import { find, findAll, parse } from "./dom.js";
import { animate, arrive, depart, seatAt, slide, sparks } from "./motion.js";
import { announce } from "./notices.js";

const PLACES = ["bottom", "right", "top", "left"];
const TRICK_RESTS = 950;
const CAPTURE_RESTS = 750;

export const placeOf = (card) => PLACES.find((place) => card.classList.contains(place));

const gatherAt = (place, cards) => Promise.all(cards.map((card) => depart(card, seatAt(place))));

/** A full trick rests with its winner marked, and then goes to them. */
export const trick = (markup, bringIn) => async (set, wait) => {
  set.append(...markup.children);
  const cards = findAll(".card", set);
  await wait(Promise.all(cards.map(bringIn)));
  await wait(TRICK_RESTS);
  await wait(gatherAt(markup.dataset.to, cards));
};

/** First the card that was played, then the cards that it takes, then whose pile they join. */
export const capture = (markup, bringIn, centreBefore) => async (set, wait) => {
  set.append(...centreBefore, ...markup.children);
  const tray = find(".tray", set);
  const played = find(".best", tray);
  const taken = findAll(".card:not(.best)", tray);
  const lying = (card) => find(`.pool [data-card="${card.dataset.card}"]`, set);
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

/** A word in the middle of the table, which then goes to its corner. */
export const announcement = (source) => {
  const splash = source.cloneNode(true);
  splash.removeAttribute("id");
  splash.removeAttribute("data-say");
  splash.removeAttribute("data-announce");
  splash.className = "splash";
  return async (set, wait) => {
    set.append(splash);
    await wait(animate(splash, { transform: ["scale(0.5)", "none"], opacity: [0, 1] }));
    await wait(750);
    await wait(depart(splash, source));
  };
};

/** Cards are turned up round the table until one decides who goes first. */
export const firstDraw = async (set, wait) => {
  set.className = "first-draw";
  const html = await wait(fetch("draw/").then((it) => (it.ok ? it.text() : ""), () => ""));
  const markup = parse(html);
  const [rule, verdict] = findAll(".caption", markup);
  if (!verdict) return;
  set.append(rule, verdict);
  announce(verdict.textContent);
  for (const card of findAll(".card", markup)) {
    set.append(card);
    arrive(card, set, { duration: 200 });
    await wait(280);
  }
  [rule.hidden, verdict.hidden] = [true, false];
  await wait(1300);
};
