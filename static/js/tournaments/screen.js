// The projector's page. Nobody can scroll it, so a long list turns its own pages.

import { findAll } from "../elements.js";
import { keepAwake } from "../table/awake.js";
import { connect } from "../table/connection.js";
import { onFrame } from "../table/frames.js";
import { followCountdowns } from "../table/venue.js";

const TIME_TO_READ = 8000;
const OVERLAP = 0.85;

function turnPages() {
  for (const list of findAll("[data-scrolls]:not(:focus)")) {
    const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
    list.scrollTo({ top: isAtEnd ? 0 : list.scrollTop + OVERLAP * list.clientHeight });
  }
}

setInterval(turnPages, TIME_TO_READ);
[followCountdowns, keepAwake].forEach(onFrame);
connect();
