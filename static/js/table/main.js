import { goTo, setUpActions } from "./actions.js";
import { followChatSwitch, setUpChat } from "./chat.js";
import { connect } from "./connection.js";
import { direct } from "./director.js";
import { table } from "./dom.js";
import { onFrame } from "./frames.js";
import { keepPick, listenToHand } from "./hand.js";
import { setUpInvitations } from "./invitation.js";
import { offerLastCards } from "./lastcards.js";
import { followPendingMove } from "./moves.js";
import { tellWhatChanged } from "./notices.js";
import { followSheet, setUpPanels } from "./panels.js";
import { contributeToNextDeal } from "./seeds.js";
import { followTimer } from "./timer.js";

function followPhase(before) {
  const { stage, rematch } = table.dataset;
  document.body.dataset.phase = stage === "lobby" ? "lobby" : "play";
  // Players who are here go along to a rematch. Somebody who opens the old table later may stay.
  const belongs = "seat" in table.dataset || "host" in table.dataset;
  if (rematch && belongs && before && !before.table.dataset.rematch) goTo(rematch);
}

setUpActions();
listenToHand();
setUpPanels();
setUpChat();
setUpInvitations();
[
  followPhase,
  followPendingMove,
  keepPick,
  offerLastCards,
  direct,
  tellWhatChanged,
  followTimer,
  followSheet,
  followChatSwitch,
  contributeToNextDeal,
].forEach(onFrame);
connect();
