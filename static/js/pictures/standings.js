// Turns the standings on the page into a picture for the group.

import { find, findAll } from "../elements.js";
import * as drawing from "./canvas.js";
import { offer } from "./sending.js";

const { WIDTH, MARGIN, CLOTH, GOLD, PAPER, MUTED, canvas, pen, write, fromStart, directed } =
  drawing;
const ROWS_BEGIN = 700;
const ROW = 116;
const GAP = 12;
const SECOND_FACE = 56;
const FOOT = 180;

/**
 * @param {HTMLElement} row
 * @param {number} top
 */
function drawRow(row, top) {
  const [hasWon, y] = ["won" in row.dataset, top + ROW / 2];
  const color = hasWon ? CLOTH : PAPER;
  pen.beginPath();
  pen.roundRect(MARGIN, top, WIDTH - 2 * MARGIN, ROW, 28);
  pen.fillStyle = hasWon ? PAPER : "#00000040";
  pen.fill();
  const x = fromStart(MARGIN + 64);
  if (hasWon) {
    drawing.star(x, y, 44);
    pen.fillStyle = GOLD;
    pen.fill();
  }
  write(find("span", row).textContent, { x, y, size: 42, color });
  const faces = /** @type {HTMLImageElement[]} */ (findAll("img", row));
  faces.forEach((face, number) => {
    drawing.drawFace(face, fromStart(MARGIN + 164 + number * SECOND_FACE), y);
  });
  /** @type {CanvasTextAlign} */
  const align = drawing.isRtl ? "right" : "left";
  const taken = (faces.length - 1) * SECOND_FACE;
  const beside = { x: fromStart(MARGIN + 224 + taken), align, room: 500 - taken };
  // The second line is a partner's name, or a note.
  const [name, partner] = findAll("bdi", row).map((one) => drawing.isolated(one.textContent));
  const note = find("small", row)?.textContent;
  const size = partner ? 40 : 44;
  write(name, { ...beside, y: partner || note ? y - 22 : y, size, color });
  if (partner) write(partner, { ...beside, y: y + 26, size, color });
  const faint = { size: 30, weight: 400, color: hasWon ? CLOTH : MUTED };
  if (note) write(directed(note), { ...beside, ...faint, y: y + 29 });
  write(find("b", row).textContent, { x: fromStart(WIDTH - MARGIN - 108), y, size: 52, color });
}

/** @param {HTMLElement} figure */
async function drawStandings(figure) {
  const [art, rows] = [await drawing.load(figure), findAll("[data-row]", figure)];
  const foot = ROWS_BEGIN + rows.length * (ROW + GAP);
  [canvas.width, canvas.height] = [WIDTH, foot + FOOT];
  drawing.drawCloth(art);
  write(drawing.isolated(find("h2", figure).textContent), { y: 556, size: 68, color: GOLD });
  write(directed(find("h3", figure).textContent), { y: 636, size: 42, weight: 400, color: PAPER });
  rows.forEach((row, number) => {
    drawRow(row, ROWS_BEGIN + number * (ROW + GAP));
  });
  const day = directed(find("[data-day]", figure).textContent);
  write(day, { y: foot + 44, size: 36, weight: 400, color: PAPER });
  write(figure.dataset.site, { y: foot + 104, size: 30, weight: 400, color: GOLD });
  return canvas;
}

drawStandings(find("#poster")).then(offer);
