// The circle's live page. It connects, shows frames and posts just as a table's page does.

import { find, findAll } from "../elements.js";
import { followNewSeat, setUpActions } from "../table/actions.js";
import { keepAwake } from "../table/awake.js";
import { connect } from "../table/connection.js";
import { onFrame } from "../table/frames.js";
import { announce } from "../table/notices.js";
import { showOwnTimes } from "./times.js";

const NEAR_THE_END = 60;
const log = find("#lines");
const form = find("#say");
/** @type {HTMLInputElement} */
const input = find("[name=text]", form);
let isAtEnd = true;

/** @param {Before | null} before */
function followChat(before) {
  const fresh = findAll(".line", log).filter((line) => !before?.table.querySelector(`#${line.id}`));
  if (isAtEnd || fresh.some((line) => line.matches(".mine"))) log.scrollTop = log.scrollHeight;
  for (const line of before ? fresh : []) if (!line.matches(".mine")) announce(line.textContent);
}

log.addEventListener("scroll", () => {
  isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
});
form.addEventListener("sending", () => (input.value = ""));
// A refused line comes back, in front of whatever was typed since.
form.addEventListener("refused", ({ detail }) => (input.value = detail.text + input.value));
setUpActions();
[followNewSeat, followChat, keepAwake, showOwnTimes].forEach(onFrame);
connect();
