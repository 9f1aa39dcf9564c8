// Subscribes this browser to the site's notifications, or shows why it cannot be done here.

import { find, findAll } from "../elements.js";

const PATIENCE = 20_000;
const CHAT_APPS = /; wv\)|FBAN|FBAV|Instagram|Telegram|WhatsApp|Line\/|MicroMessenger/;

/** @type {HTMLFormElement} */
const form = find("#push");
/** @type {(name: string) => HTMLInputElement} */
const field = (name) => find(`[name=${name}]`, form);
const knownEndpoint = field("endpoint").value;
let state = "off";

function obstacle() {
  const { userAgent, maxTouchPoints } = navigator;
  if (!isSecureContext) return "plain-http";
  if ("PushManager" in window && "Notification" in window && navigator.serviceWorker) {
    return Notification.permission === "denied" ? "denied" : null;
  }
  if (CHAT_APPS.test(userAgent) || "TelegramWebviewProxy" in window) return "chat-app";
  // An iPad calls itself a Mac.
  const isApple = /iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints);
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  return isApple && !isInstalled ? "not-installed" : "unsupported";
}

/** @param {string[]} states */
function show(...states) {
  for (const part of findAll("[data-when]", form)) {
    part.hidden = !part.dataset.when.split(" ").some((name) => states.includes(name));
  }
}

async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  const present = await pushManager.getSubscription();
  if (present && present.endpoint === knownEndpoint) return present;
  // One that the site does not know may be dead, or somebody else's.
  await present?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
}

/** @returns {Promise<string | null>} What went wrong, if anything. */
async function save() {
  // Safari asks only if this comes straight from the tap.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission === "denied" ? "denied" : "unanswered";
  /** @type {Promise<never>} */
  const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE));
  const { endpoint, keys } = (await Promise.race([subscribe(), tooLate])).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) field(name).value = value;
  form.requestSubmit();
  return null;
}

async function start() {
  if (obstacle()) return show(obstacle());
  const registration = knownEndpoint ? await navigator.serviceWorker.getRegistration() : null;
  const present = await registration?.pushManager.getSubscription();
  if (present && present.endpoint === knownEndpoint) state = "on";
  show(state);
}

for (const button of findAll("[type=button]", form)) {
  button.addEventListener("click", async () => {
    button.toggleAttribute("disabled", true);
    const trouble = await save().catch(() => "failed");
    button.toggleAttribute("disabled", false);
    if (trouble === "denied") show(trouble);
    else show(state, trouble);
  });
}
start().catch(() => show("unsupported"));
