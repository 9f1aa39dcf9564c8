// What is heard and felt. The frame names the sounds of the last move, in `data-sounds`.

import { table } from "./dom.js";
import { stillness } from "./stillness.js";

const AFTER_THE_SCENE = ["gather", "fanfare"];
const BUZZ = [35, 70, 35];
const LOAD_AFTER = 2000;
const settings = document.documentElement.dataset;
/** @type {AudioContext} */
let audio = null;
/** @type {typeof import("../sounds.js").sounds} */
let sounds = null;

/** Browsers allow sound only after a gesture, and a phone takes that back after a call. */
async function prepare() {
  if (settings.sound === "off" || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  try {
    sounds ??= (await import("../sounds.js")).sounds;
  } catch {
    // The game goes on in silence.
  }
}

/** @param {string} name */
function play(name) {
  const isWanted =
    name === "turn" ? settings.sound !== "off" : settings.sound === "on" && !document.hidden;
  // A context that is held back would save its sounds up, and play them all at once.
  if (isWanted && audio?.state === "running") sounds?.[name]?.(audio, audio.currentTime);
}

function callPlayer() {
  play("turn");
  const mayVibrate = navigator.userActivation?.hasBeenActive ?? true;
  if (settings.vibration === "on" && mayVibrate) navigator.vibrate?.(BUZZ);
}

/** @param {Before | null} before */
export function giveCues(before) {
  if (!before) return;
  const [was, now] = [before.table.dataset, table.dataset];
  if (was.hand === now.hand && was.moves !== now.moves) {
    for (const name of now.sounds?.split(" ") ?? []) {
      if (AFTER_THE_SCENE.includes(name)) stillness().then(() => play(name));
      else play(name);
    }
  }
  // Also when a card is about to be played for them: in one room, silence would give that away.
  if ("myTurn" in now && !("myTurn" in was)) callPlayer();
}

export function setUpCues() {
  for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, prepare);
  document.addEventListener("visibilitychange", () => audio && prepare());
  // The tap that led to this page is gesture enough for some browsers.
  addEventListener("load", () => setTimeout(prepare, LOAD_AFTER));
}
