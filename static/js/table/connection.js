// Keeps a socket open, notices when it dies, and brings the table back by itself.

import { find } from "../elements.js";
import { phrases, table } from "./dom.js";
import { showFrame } from "./frames.js";
import { toast } from "./notices.js";
import { ask, backOff, dropDeadConnections, jitter } from "./requests.js";

const QUIET_BEFORE_PING = 8000;
const PONG_WITHIN = 5000;
const PONG_WITHIN_ON_WAKING = 1200;
const PATIENCE = 20_000;
const SHORT_PATIENCE = 2500;
const FIRST_PAUSE = 600;
const LONGEST_PAUSE = 15_000;
const CONNECT_AGAIN = 4000;
/**
 * By the code that a socket is closed with, the phrase that says why it has no room.
 * @type {Record<number, string>}
 */
const NO_ROOM = { 4429: "tooManyTabs", 4430: "tableIsFull" };

const notice = find("#offline");
/**
 * The present socket.
 * @type {{ping: (patience: number) => void, end: () => void, tellVisibility: () => void}}
 */
let connection = null;
let wasCutOff = false;
let cutPauseShort = () => {};

/** @param {number} delay */
function pause(delay) {
  return new Promise((resolve) => {
    cutPauseShort = () => resolve(null);
    setTimeout(resolve, delay);
  });
}

/**
 * Shows a socket's frames until it is gone. Returns whether it brought any, and its close code.
 * @param {number} patience
 * @returns {Promise<{hasDelivered: boolean, code?: number}>}
 */
function listen(patience) {
  const url = new URL(find("[data-socket]").dataset.socket, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  url.searchParams.set("lang", document.documentElement.lang);
  url.searchParams.set("wait", "on");
  const socket = new WebSocket(url);
  return new Promise((resolve) => {
    let watchdog = 0;
    let hasDelivered = false;
    /**
     * @param {() => void} then
     * @param {number} delay
     */
    const watch = (then, delay) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(then, delay);
    };
    /** @param {{code?: number}} [closing] */
    const end = ({ code } = {}) => {
      clearTimeout(watchdog);
      socket.onmessage = socket.onclose = connection = null;
      socket.close();
      resolve({ hasDelivered, code });
    };
    /** @param {number} within */
    const ping = (within) => {
      if (socket.readyState !== WebSocket.OPEN) return;
      socket.send("ping");
      watch(() => {
        end();
        dropDeadConnections();
      }, within);
    };
    // The site notifies a player of their turn only while they are not looking.
    const tellVisibility = () => {
      if (socket.readyState === WebSocket.OPEN) socket.send(document.hidden ? "hidden" : "visible");
    };
    socket.onopen = () => document.hidden && tellVisibility();
    socket.onclose = end;
    socket.onmessage = ({ data }) => {
      watch(() => ping(PONG_WITHIN), QUIET_BEFORE_PING);
      if (data !== "pong") showFrame(data);
      if (wasCutOff || !notice.hidden) document.dispatchEvent(new Event("reconnected"));
      wasCutOff = false;
      hasDelivered = notice.hidden = true;
    };
    watch(end, patience);
    connection = { ping, end, tellVisibility };
  });
}

/** Browsers slow down sockets that keep failing, so a request that costs the site nothing asks. */
async function untilSiteAnswers() {
  const since = performance.now();
  let hasAnswered = false;
  /** @type {Promise<unknown>} */
  let patientProbe = null;
  while (!hasAnswered) {
    // Short probes notice a returning network at once. One patient probe serves a very slow one.
    const probe = ask("/alive", { patience: patientProbe ? SHORT_PATIENCE : PATIENCE });
    patientProbe ??= probe.then(() => {
      patientProbe = null;
    });
    probe.then((answer) => {
      if (!answer || hasAnswered) return;
      hasAnswered = true;
      cutPauseShort();
    });
    await pause(jitter(Math.min(LONGEST_PAUSE, FIRST_PAUSE + (performance.now() - since) / 20)));
  }
}

async function stayConnected() {
  for (let [failures, patience] = [0, PATIENCE]; ; ) {
    const { hasDelivered, code } = await listen(patience);
    // When one worker hands over to another, the next socket opens before anybody need be told.
    notice.hidden = code in NO_ROOM || (hasDelivered && code === CONNECT_AGAIN);
    wasCutOff = true;
    failures = hasDelivered ? 0 : failures + 1;
    patience = hasDelivered ? SHORT_PATIENCE : PATIENCE;
    if (code in NO_ROOM) {
      toast(phrases[NO_ROOM[code]]);
      await pause(PATIENCE);
    } else if (hasDelivered) {
      // Kept-alive connections may have died with the socket, and a new socket uses none of them.
      await pause(jitter(FIRST_PAUSE));
    } else if (failures === 1) {
      await untilSiteAnswers();
    } else {
      // The site answers and still gives no socket: it is busy, or this viewer is not admitted.
      await refresh();
      await pause(backOff(failures - 2));
      await untilSiteAnswers();
    }
  }
}

async function refresh() {
  const answer = await ask(table?.dataset.stage === "outside" ? "frame/?wait=on" : "frame/");
  // Logged out, or no longer admitted: the page itself explains.
  if ([403, 404].includes(answer?.status)) location.reload();
  if (answer?.ok) showFrame(answer.text);
}

/** For when there is reason to doubt the socket. */
export function checkConnection(patience = PONG_WITHIN) {
  connection?.ping(patience);
  return refresh();
}

function wake() {
  cutPauseShort();
  // A browser may close a sleeping page's socket itself, so no ping would find the network gone.
  dropDeadConnections();
  checkConnection(PONG_WITHIN_ON_WAKING);
}

export function connect() {
  stayConnected();
  addEventListener("offline", () => connection?.end());
  addEventListener("pagehide", () => connection?.end());
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  document.addEventListener("visibilitychange", () => connection?.tellVisibility());
  document.addEventListener("visibilitychange", () => document.hidden || wake());
}
