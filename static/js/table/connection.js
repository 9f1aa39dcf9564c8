// Keeps a socket open, notices when it dies, and brings the table back by itself.

import { find, phrases } from "./dom.js";
import { showFrame } from "./frames.js";
import { toast } from "./notices.js";

const QUIET_BEFORE_PING = 8000;
const PONG_WITHIN = 5000;
const PONG_WITHIN_ON_WAKING = 1200;
const SOCKET_OPENS_WITHIN = 5000;
const PROBE_EVERY = 600;
const PROBE_LASTS = 2200;
const PATIENT_PROBE_LASTS = 20000;
const TOO_MANY_SOCKETS = 4429;

let socket = null;
let openedAt = 0;
let watchdog = null;
let probing = null;
let patientProbe = null;

function open() {
  drop();
  const url = new URL(`/ws/t/${document.body.dataset.code}/`, location);
  url.protocol = url.protocol.replace("http", "ws");
  url.searchParams.set("lang", document.documentElement.lang);
  socket = new WebSocket(url);
  openedAt = Date.now();
  watch(lost, SOCKET_OPENS_WITHIN * 3);
  socket.onmessage = ({ data }) => {
    watch(() => ping(PONG_WITHIN), QUIET_BEFORE_PING);
    if (data !== "pong") showFrame(data);
    if (probing) back();
  };
  socket.onclose = ({ code }) => {
    if (code !== TOO_MANY_SOCKETS) return lost();
    drop();
    toast(phrases.tooManyTabs);
    watch(lost, PATIENT_PROBE_LASTS);
  };
}

function drop() {
  clearTimeout(watchdog);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function watch(then, delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, delay);
}

function ping(patience) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send("ping");
  watch(lost, patience);
}

// Browsers slow down sockets that keep failing, so plain requests find out when the site is back.
function lost() {
  drop();
  find("#offline").hidden = false;
  if (probing) return;
  probing = setInterval(probe, PROBE_EVERY);
  // Kept-alive connections may have died with the socket, and a new socket uses none of them.
  open();
}

async function probe() {
  // Short probes notice a returning network at once. One patient probe serves a very slow one.
  const isPatient = !patientProbe;
  const attempt = refresh(isPatient ? PATIENT_PROBE_LASTS : PROBE_LASTS);
  if (isPatient) patientProbe = attempt.finally(() => (patientProbe = null));
  if (!(await attempt) || !probing) return;
  if (!socket || Date.now() - openedAt > SOCKET_OPENS_WITHIN) open();
  document.dispatchEvent(new Event("reachable"));
}

function back() {
  clearInterval(probing);
  probing = null;
  find("#offline").hidden = true;
  document.dispatchEvent(new Event("reachable"));
}

/** Fetches the table as it is now, and says whether the site answered. */
async function refresh(patience = PATIENT_PROBE_LASTS) {
  try {
    const response = await fetch("frame/", {
      headers: { "HX-Request": "true" },
      // Through the cache, each request would wait for the one before it, even a dead one.
      cache: "no-store",
      signal: AbortSignal.timeout(patience),
    });
    // Logged out, or no longer admitted: the page itself explains.
    if ([403, 404].includes(response.status)) location.reload();
    if (response.ok) showFrame(await response.text());
    return response.ok;
  } catch {
    return false;
  }
}

/** For when there is reason to doubt the socket. */
export async function checkConnection() {
  if (probing) return;
  ping(PONG_WITHIN_ON_WAKING);
  if (await refresh()) document.dispatchEvent(new Event("reachable"));
  else lost();
}

export function connect() {
  open();
  addEventListener("offline", lost);
  addEventListener("online", checkConnection);
  addEventListener("pagehide", drop);
  addEventListener("pageshow", ({ persisted }) => persisted && lost());
  document.addEventListener("visibilitychange", () => document.hidden || checkConnection());
}
