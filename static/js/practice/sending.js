// Sending the day's line to a chat, where the phone can.

import "../copy.js";
import { find } from "../elements.js";

const share = find("#share");
share.hidden = !navigator.share;
share.addEventListener("click", () =>
  navigator.share({ text: find("#line").textContent }).catch(() => {}),
);
