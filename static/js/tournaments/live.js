// The tournament's live page. It connects, shows frames and posts just as a table's page does.

import { find, findAll } from "../elements.js";
import { followNewSeat, goTo, setUpActions } from "../table/actions.js";
import { keepAwake } from "../table/awake.js";
import { connect } from "../table/connection.js";
import { onFrame } from "../table/frames.js";
import { announce } from "../table/notices.js";
import { followCountdowns } from "../table/venue.js";

const venue = find("#venue");

/** A round may begin while this page loads. Only somebody who has been to that table may stay. */
function goToUnseenSeat() {
  const { newSeat } = venue.dataset;
  if (!newSeat || sessionStorage.getItem("hokm.seat") === newSeat) return;
  sessionStorage.setItem("hokm.seat", newSeat);
  if (!document.referrer.includes(newSeat)) goTo(newSeat);
}

/** A frame is made for no request, so it cannot know the site's address. */
function completePartnerLink() {
  /** @type {HTMLInputElement} */
  const field = find("#partner-link input");
  if (field) field.value = find("[data-link]").dataset.link + field.dataset.query;
}

/** @param {Before | null} before */
function announceNews(before) {
  /** @param {HTMLElement} within */
  const said = (within) =>
    findAll("[data-say], .notices li", within).map((line) => line.textContent);
  const old = said(before?.table ?? venue);
  for (const line of said(venue)) if (!old.includes(line)) announce(line);
}

setUpActions();
[
  followNewSeat,
  goToUnseenSeat,
  completePartnerLink,
  followCountdowns,
  announceNews,
  keepAwake,
].forEach(onFrame);
connect();
