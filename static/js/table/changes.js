// Works out, from two frames, what there is to show.

import { clone, find, findAll } from "../elements.js";
import { drawCards, table } from "./dom.js";
import { arrive, cardsAt, carry, seatAt, shift, slide, sparks } from "./motion.js";
import { announcement, firstDraw, placeOf, sceneMakers } from "./scenes.js";
import { hurry, isBusy, onIdle, perform } from "./stage.js";

const DEALT_EVERY = 45;

// These place the cards of a fan. Left as inherited text, they would restyle each stroke of every
// card at each play. Safari has `registerProperty` from 16.4.
const FAN = {
  "<number>": "before after count from-middle is-odd is-split is-lower across gaps at bend",
  "<length>": "width room",
};
for (const [syntax, names] of Object.entries(FAN)) {
  for (const name of names.split(" "))
    CSS.registerProperty?.({ name: `--${name}`, syntax, inherits: false, initialValue: "0" });
}

/** Cards whose journey to the middle has been shown, in this hand. */
let shown = new Set();
/** Where the viewer's own cards last were, so that each travels from there. */
const heldAt = new Map();
/** @type {string} */
let celebrated = null;

/** @param {HTMLElement} card */
function bringIn(card) {
  const [code, place] = [card.dataset.card, placeOf(card)];
  if (shown.has(code)) return null;
  shown.add(code);
  if (heldAt.has(code)) return slide(card, heldAt.get(code), { duration: 180 });
  return arrive(card, place ? cardsAt(place) : find("#centre"));
}

function showTable() {
  findAll("#centre [data-card]").forEach(bringIn);
  const banner = find("#banner");
  if (!banner || celebrated === table.dataset.hand) return;
  celebrated = table.dataset.hand;
  if (banner.dataset.mood === "lost") return;
  const style = getComputedStyle(banner);
  sparks(
    Number(style.getPropertyValue("--sparks")),
    Number(style.getPropertyValue("--spark-reach")),
  );
}

/**
 * @param {Before} before
 * @param {boolean} isNewHand
 */
function showDeal(before, isNewHand) {
  const centre = find("#centre");
  let dealt = 0;
  const cards = findAll("#hand .card");
  if (isNewHand || cards.length !== before.heldAt.size) {
    // All are measured before any moves, or the browser would work out its styles for each.
    const boxes = cards.map((card) => card.getBoundingClientRect());
    for (const [index, card] of cards.entries()) {
      const was = isNewHand ? null : before.heldAt.get(card.dataset.card);
      if (was) shift(card, was.x - boxes[index].x, was.y - boxes[index].y);
      else arrive(card, centre, { delay: DEALT_EVERY * dealt++ });
    }
  }
  for (const seat of findAll(".seat")) {
    const had = isNewHand ? 0 : findAll(`#${seat.id} .backs > i`, before.table).length;
    const backs = findAll(".backs > i", seat).slice(had);
    for (const [index, back] of backs.entries())
      arrive(back, centre, { delay: DEALT_EVERY * index });
  }
}

/** @param {Before} before */
function passTheCrown(before) {
  const [old, crown] = [find("#crown", before.table), find("#crown")];
  if (old && crown && old.parentElement.id !== crown.parentElement.id)
    carry(crown, seatAt(old.parentElement.id));
}

function showFirstDraw() {
  const key = `hokm.drawn.${document.body.dataset.code}`;
  if (!("firstDraw" in table.dataset) || sessionStorage.getItem(key)) return;
  sessionStorage.setItem(key, "yes");
  perform(firstDraw);
}

/** @param {Before | null} before */
export function animateChanges(before) {
  if (!find("#felt")) return;
  showFirstDraw();
  if (!before) {
    shown = new Set(findAll("#felt [data-card]").map((card) => card.dataset.card));
    celebrated = find("#banner") && table.dataset.hand;
    return;
  }
  if (before.table.dataset.version === table.dataset.version) return;

  // Once play has begun, the draw would only hide it.
  if (find(".first-draw") && !("firstDraw" in table.dataset)) hurry();
  const isNewHand = before.table.dataset.hand !== table.dataset.hand;
  if (isNewHand) shown = new Set();
  heldAt.clear();
  if (!isNewHand) for (const [code, box] of before.heldAt) heldAt.set(code, box);

  const lying = () => findAll("#centre > *", before.table).map(clone);
  for (const markup of findAll("[data-scene]", table)) {
    const isOld = find(`#${markup.id}`, before.table)?.dataset.id === markup.dataset.id;
    const makeScene = sceneMakers.get(markup.dataset.scene);
    if (!makeScene || isOld) continue;
    const copy = clone(markup);
    drawCards(copy);
    perform(makeScene(copy, bringIn, lying()));
  }
  for (const source of findAll("[data-announce]", table)) {
    const isOld = find(`[data-announce="${source.dataset.announce}"]`, before.table);
    if (!isOld) perform(announcement(source));
  }
  showDeal(before, isNewHand);
  passTheCrown(before);
  if (!isBusy()) showTable();
}

onIdle(showTable);
