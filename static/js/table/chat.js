import { find, findAll } from "../elements.js";
import { table } from "./dom.js";
import { announce } from "./notices.js";

const BUBBLE_LASTS = 4500;
const LINES_KEPT = 200;
/** @type {HTMLDialogElement} */
const dialog = find("#chat");
const log = find("#lines");
const form = find("#say");
const bubble = find("#bubble");
const opener = find('[data-opens="chat"]');
/** @type {number} */
let fading = null;

const scrollToEnd = () => (log.scrollTop = log.scrollHeight);

/** @param {HTMLElement} line */
function add(line) {
  if (document.getElementById(line.id)) return;
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  log.append(line);
  if (log.childElementCount > LINES_KEPT) log.firstElementChild.remove();
  if (wasAtEnd || line.matches(".mine")) scrollToEnd();
  if (line.matches(".mine") || document.documentElement.dataset.chat === "off") return;
  announce(line.textContent);
  if (dialog.open) return;
  opener.classList.add("unread");
  bubble.replaceChildren(...line.cloneNode(true).childNodes);
  bubble.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (bubble.hidden = true), BUBBLE_LASTS);
}

export function followChatSwitch() {
  const isOn = "chat" in table.dataset;
  find("#chat-off").hidden = isOn;
  for (const part of findAll("#lines, .phrases, #say")) part.hidden = !isOn;
}

export function setUpChat() {
  /** @type {HTMLInputElement} */
  const input = find("[name=text]", form);
  scrollToEnd();
  document.addEventListener("chat-lines", ({ detail }) => detail.forEach(add));
  dialog.addEventListener("opened", () => {
    opener.classList.remove("unread");
    bubble.hidden = true;
    scrollToEnd();
  });
  form.addEventListener("sending", () => (input.value = ""));
  // A refused line comes back, in front of whatever was typed since.
  form.addEventListener("refused", ({ detail }) => (input.value = detail.text + input.value));
}
