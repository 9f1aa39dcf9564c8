// Turns the result on the page into a picture.

import { find, findAll } from "../elements.js";
import {
  CLOTH,
  canvas,
  directed,
  drawCloth,
  drawFace,
  fromStart,
  GOLD,
  isolated,
  isRtl,
  load,
  MARGIN,
  MUTED,
  PAPER,
  pen,
  star,
  WIDTH,
  write,
} from "./canvas.js";
import { offer } from "./sending.js";

const SIDES_BEGIN = 640;
const GAP = 24;
const LINE = 84;
const FOOT = 190;

/** @param {HTMLElement} side */
const heightOf = (side) => ("won" in side.dataset ? 124 : 84) + LINE * findAll("bdi", side).length;

/**
 * @param {HTMLElement} side
 * @param {number} top
 */
function drawSide(side, top) {
  const [hasWon, height] = ["won" in side.dataset, heightOf(side)];
  const ink = hasWon ? CLOTH : PAPER;
  pen.beginPath();
  pen.roundRect(MARGIN, top, WIDTH - 2 * MARGIN, height, 32);
  pen.fillStyle = hasWon ? PAPER : "#00000040";
  pen.fill();

  const middle = { x: fromStart(WIDTH - MARGIN - 132), y: top + height / 2 };
  star(middle.x, middle.y, Math.min(height / 2 - 14, hasWon ? 104 : 80));
  pen.fillStyle = GOLD;
  if (hasWon) pen.fill();
  else pen.stroke();
  const [size, room] = hasWon ? [92, 120] : [64, 88];
  write(find("b", side).textContent, { ...middle, size, room, color: ink });

  const [note, players] = [find("small", side).textContent, findAll("[data-player]", side)];
  /** @type {CanvasTextAlign} */
  const align = isRtl ? "right" : "left";
  let y = middle.y - (LINE * (players.length - 1)) / 2 + (note ? 22 : 0);
  const color = hasWon ? "#8a6a1c" : MUTED;
  if (note) write(note, { x: fromStart(MARGIN + 44), y: y - 66, align, size: 32, color });
  for (const player of players) {
    drawFace(find("img", player), fromStart(MARGIN + 80), y);
    const name = isolated(find("bdi", player).textContent);
    const size = hasWon ? 56 : 46;
    write(name, { x: fromStart(MARGIN + 136), y, align, size, room: 540, color: ink });
    y += LINE;
  }
}

/** @param {HTMLElement} figure */
async function drawResult(figure) {
  const art = await load(figure);
  const sides = findAll("[data-side]", figure);
  canvas.width = WIDTH;
  canvas.height = sides.reduce((sum, side) => sum + heightOf(side) + GAP, SIDES_BEGIN + FOOT);
  drawCloth(art);
  write(directed(find("h2", figure).textContent), { y: 560, size: 68, color: GOLD });
  let top = SIDES_BEGIN;
  for (const side of sides) {
    drawSide(side, top);
    top += heightOf(side) + GAP;
  }
  // A dot between the facts would read as a Persian zero.
  const facts = findAll("[data-facts] span", figure).map((fact) => fact.textContent);
  write(directed(facts.join("   |   ")), { y: top + 44, size: 36, weight: 400, color: PAPER });
  write(figure.dataset.site, { y: top + 112, size: 30, weight: 400, color: GOLD });
  return canvas;
}

drawResult(find("#result")).then(offer);
