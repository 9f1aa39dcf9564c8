// The coach's advice for this turn: asked for with the Hint button or H, and unasked in a lesson.

import { clone, find, targetOf } from "../elements.js";
import { table } from "./dom.js";
import { isSending, sendMove } from "./moves.js";
import { announce, toast } from "./notices.js";
import { heldCard, pick, picked } from "./picks.js";
import { post, reasonOf, tellWhileWaiting } from "./requests.js";
import { hurry } from "./stage.js";
import { stillness } from "./stillness.js";

/** @type {{move: string, card: string, cards: string[], version: string}} */
let advised = null;
let askingAt = "";

async function askForHint() {
  const { version } = table.dataset;
  // A second answer would come late, and open again what the player has closed meanwhile.
  if (askingAt === version) return;
  if (find("#play-advice")) return point();
  askingAt = version;
  const raised = picked.name;
  const answer = await tellWhileWaiting(post("hint/", { version }));
  if (askingAt === version) askingAt = "";
  if (version !== table.dataset.version || isSending()) return;
  if (!answer.ok) return toast(reasonOf(answer));
  const hint = JSON.parse(answer.text);
  advised = { ...hint, version };
  // A late answer leaves a card that the player has raised meanwhile.
  if (picked.name === raised) point();
  const panel = clone(
    find("#advice-panel", /** @type {HTMLTemplateElement} */ (find("#phrasebook")).content),
  );
  const lines = [hint.lesson, hint.text, hint.reason];
  lines.forEach((line, place) => {
    panel.querySelectorAll("[data-line]")[place].textContent = line;
  });
  find("#advice").replaceChildren(...panel.children);
  find("#play-advice").focus({ preventScroll: true });
  announce(lines.join(" "));
}

function point() {
  pick({ name: advised.card || undefined, hint: advised.move, hintedCards: advised.cards });
}

function playAdvice() {
  point();
  dismiss();
  hurry();
  // A turn of several moves is confirmed with the game's own button.
  const confirming = find("#dock [data-confirms]");
  if (confirming) return confirming.click();
  const element = heldCard(advised.card) ?? find("#dock .hinted") ?? find("#dock");
  pick({});
  sendMove(advised.move, element);
}

function dismiss() {
  const panel = find("#advice");
  if (panel?.contains(document.activeElement)) find("#hint").focus({ preventScroll: true });
  panel?.replaceChildren();
}

/** @param {Before | null} before */
export async function followAdvice(before) {
  const { version } = table.dataset;
  if (before?.table.dataset.version === version) return;
  find("#advice")?.replaceChildren();
  if (!("guided" in table.dataset && find("#advice"))) return;
  await stillness();
  if (version === table.dataset.version) askForHint();
}

export function setUpAdvice() {
  table.addEventListener("click", (event) => {
    // The panel may have appeared under the second half of a double tap on Hint.
    if (event.detail > 1) return;
    const { id } = targetOf(event).closest("button") ?? {};
    if (id === "hint") askForHint();
    if (id === "play-advice" && !isSending()) playAdvice();
    if (id === "dismiss-advice") dismiss();
  });
  // Whoever raises another card has made up their own mind, and needs its choices.
  table.addEventListener("picked", () => {
    if (picked.name && picked.name !== advised?.card) dismiss();
  });
  addEventListener("keydown", (event) => {
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.repeat);
    if (!isPlain || !find("#hint") || targetOf(event).closest("input, select, dialog:modal, #chat"))
      return;
    // By its place, so that it works on a Persian keyboard too.
    if (event.code === "KeyH") find("#play-advice") ? find("#play-advice").click() : askForHint();
    if (event.key === "Escape") dismiss();
  });
}
