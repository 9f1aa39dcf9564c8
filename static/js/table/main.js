import { findAll } from "../elements.js";
import { followNewSeat, goTo, setUpActions } from "./actions.js";
import { followAdvice, setUpAdvice } from "./advice.js";
import { playAhead } from "./ahead.js";
import { keepAwake } from "./awake.js";
import { animateChanges } from "./changes.js";
import { followChatSwitch, setUpChat } from "./chat.js";
import { connect } from "./connection.js";
import { giveCues, setUpCues } from "./cues.js";
import { table } from "./dom.js";
import { followDoor } from "./door.js";
import { followDrag } from "./drag.js";
import { onFrame } from "./frames.js";
import { keepFocus, listenToHand } from "./hand.js";
import { setUpInvitations } from "./invitation.js";
import { offerLastCards } from "./lastcards.js";
import { followPendingMove } from "./moves.js";
import { tellWhatChanged } from "./notices.js";
import { followSheet, setUpPanels } from "./panels.js";
import { keepPick } from "./picks.js";
import { showRemark } from "./remarks.js";
import { contributeToNextDeal } from "./seeds.js";
import { followTimer } from "./timer.js";
import { followCountdowns, returnToVenue } from "./venue.js";

/** @param {Before | null} before */
function followPhase(before) {
  const { stage, rematch } = table.dataset;
  const phase = stage === "lobby" ? "lobby" : "play";
  if (document.body.dataset.phase !== phase) document.body.dataset.phase = phase;
  // Players who are here go along to a rematch. Somebody who opens the old table later may stay.
  const belongs = "seat" in table.dataset || "host" in table.dataset || stage === "outside";
  if (rematch && belongs && before && !before.table.dataset.rematch) goTo(rematch);
}

/** @param {Before | null} before */
function followGame(before) {
  if (!before || before.table.dataset.game === table.dataset.game) return;
  for (const link of findAll("link[data-for-game]")) {
    const { forGame, sheet, script } = link.dataset;
    const isPlayed = forGame === table.dataset.game;
    link.setAttribute("media", isPlayed ? "all" : "not all");
    if (!isPlayed) continue;
    // A browser does not ask again for a module that failed to load, except in a new page.
    const startAgain = () => addEventListener("reconnected", () => location.reload(), true);
    link.onerror = startAgain;
    if (sheet) link.setAttribute("href", sheet);
    if (script) import(script).catch(startAgain);
  }
}

setUpActions();
listenToHand();
setUpAdvice();
setUpCues();
setUpPanels();
setUpChat();
setUpInvitations();
[
  followPhase,
  followNewSeat,
  followGame,
  followPendingMove,
  keepPick,
  keepFocus,
  followDrag,
  offerLastCards,
  animateChanges,
  tellWhatChanged,
  giveCues,
  showRemark,
  followAdvice,
  playAhead,
  keepAwake,
  followTimer,
  followCountdowns,
  returnToVenue,
  followSheet,
  followDoor,
  followChatSwitch,
  contributeToNextDeal,
].forEach(onFrame);
connect();
