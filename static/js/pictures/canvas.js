// What the pictures for a group are drawn with. The browser shapes the Persian, in the site's own font.

export const WIDTH = 1080;
export const MARGIN = 72;
export const [CLOTH, GOLD, PAPER, MUTED] = ["#114435", "#dcb765", "#fffaf0", "#cfe3d8"];
export const isRtl = document.dir === "rtl";
const FAMILY = 'Vazirmatn, system-ui, "Segoe UI", Roboto, sans-serif';

export const canvas = document.createElement("canvas");
export const pen = canvas.getContext("2d");

/**
 * A distance from the edge at which lines begin.
 * @param {number} distance
 */
export const fromStart = (distance) => (isRtl ? WIDTH - distance : distance);
/** @param {string} text */
export const isolated = (text) => `\u2068${text}\u2069`;
/** @param {string} text */
export const directed = (text) => (isRtl ? `\u2067${text}\u2069` : text);

/**
 * Waits for the font and the figure's pictures, and returns its game's art.
 * @param {HTMLElement} figure
 */
export async function load(figure) {
  const art = Object.assign(new Image(), { src: figure.dataset.art });
  const pictures = [art, ...figure.querySelector("figcaption").querySelectorAll("img")];
  // Without a picture or the font, it is still worth sending.
  await Promise.allSettled([
    ...pictures.map((picture) => picture.decode()),
    document.fonts.load("700 1em Vazirmatn", "حکم"),
  ]);
  return art;
}

/**
 * Text that is too wide for its room gets smaller, so a name is never cut.
 * @param {string} text
 * @param {{x?: number, y: number, size: number, color: string, room?: number, weight?: number,
 *   align?: CanvasTextAlign}} how
 */
export function write(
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
export function star(x, y, radius) {
  pen.beginPath();
  for (let step = 0; step < 16; step++) {
    const [far, angle] = [radius * (step % 2 ? 0.765 : 1), (step * Math.PI) / 8];
    pen.lineTo(x + far * Math.cos(angle), y + far * Math.sin(angle));
  }
  pen.closePath();
}

/** @param {HTMLImageElement} art */
export function drawCloth(art) {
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
 * @param {HTMLImageElement | null} face
 * @param {number} x
 * @param {number} y
 */
export function drawFace(face, x, y) {
  if (!face?.naturalWidth) return;
  const radius = 36;
  pen.save();
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.clip();
  pen.drawImage(face, x - radius, y - radius, 2 * radius, 2 * radius);
  pen.restore();
}
