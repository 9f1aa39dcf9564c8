// Draws a result on a canvas. The browser shapes the Persian, in the site's own font.

import { find, findAll } from "../elements.js";

const WIDTH = 1080;
const MARGIN = 72;
const SIDES_BEGIN = 640;
const GAP = 24;
const LINE = 84;
const FOOT = 190;
const [CLOTH, GOLD, PAPER, MUTED] = ["#114435", "#dcb765", "#fffaf0", "#cfe3d8"];
const FAMILY = 'Vazirmatn, system-ui, "Segoe UI", Roboto, sans-serif';
const isRtl = document.dir === "rtl";

const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d");

/**
 * A distance from the edge at which lines begin.
 * @param {number} distance
 */
const fromStart = (distance) => (isRtl ? WIDTH - distance : distance);
/** @param {HTMLElement} side */
const heightOf = (side) => ("won" in side.dataset ? 124 : 84) + LINE * findAll("bdi", side).length;
/** @param {string} text */
const isolated = (text) => `\u2068${text}\u2069`;

/**
 * Text that is too wide for its room gets smaller, so a name is never cut.
 * @param {string} text
 * @param {{x?: number, y: number, size: number, color: string, room?: number, weight?: number,
 *   align?: CanvasTextAlign}} how
 */
function write(
  text,
  { x = WIDTH / 2, y, size, color, room = 900, weight = 700, align = "center" },
) {
  pen.font = `${weight} ${size}px ${FAMILY}`;
  const fitting = Math.min(size, Math.floor((size * room) / pen.measureText(text).width));
  Object.assign(pen, { font: `${weight} ${fitting}px ${FAMILY}`, fillStyle: color });
  pen.textAlign = align;
  pen.fillText(text, x, y + fitting * 0.34);
}

/**
 * The outline of the eight-pointed star of Persian tilework.
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function star(x, y, radius) {
  pen.beginPath();
  for (let step = 0; step < 16; step++) {
    const [far, angle] = [radius * (step % 2 ? 0.765 : 1), (step * Math.PI) / 8];
    pen.lineTo(x + far * Math.cos(angle), y + far * Math.sin(angle));
  }
  pen.closePath();
}

/** @param {HTMLImageElement} art */
function drawCloth(art) {
  pen.fillStyle = CLOTH;
  pen.fillRect(0, 0, WIDTH, canvas.height);
  const height = 567;
  if (art.naturalWidth) {
    const width = (height * art.naturalWidth) / art.naturalHeight;
    pen.drawImage(art, (WIDTH - width) / 2, 0, width, height);
  }
  const fade = pen.createLinearGradient(0, height - 110, 0, height);
  fade.addColorStop(0, `${CLOTH}00`);
  fade.addColorStop(1, CLOTH);
  pen.fillStyle = fade;
  pen.fillRect(0, height - 110, WIDTH, 111);
  Object.assign(pen, { strokeStyle: GOLD, lineWidth: 3 });
  pen.strokeRect(24, 24, WIDTH - 48, canvas.height - 48);
}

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

/**
 * @param {HTMLImageElement | null} face
 * @param {number} x
 * @param {number} y
 */
function drawFace(face, x, y) {
  if (!face?.naturalWidth) return;
  const radius = 36;
  pen.save();
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.clip();
  pen.drawImage(face, x - radius, y - radius, 2 * radius, 2 * radius);
  pen.restore();
}

/** @param {HTMLElement} figure */
export async function drawResult(figure) {
  const art = Object.assign(new Image(), { src: figure.dataset.art });
  const pictures = [art, ...find("figcaption", figure).querySelectorAll("img")];
  // Without a picture or the font, it is still worth sending.
  await Promise.allSettled([
    ...pictures.map((picture) => picture.decode()),
    document.fonts.load("700 1em Vazirmatn", "حکم"),
  ]);
  const sides = findAll("[data-side]", figure);
  canvas.width = WIDTH;
  canvas.height = sides.reduce((sum, side) => sum + heightOf(side) + GAP, SIDES_BEGIN + FOOT);
  drawCloth(art);
  /** @param {string} text */
  const directed = (text) => (isRtl ? `\u2067${text}\u2069` : text);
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
