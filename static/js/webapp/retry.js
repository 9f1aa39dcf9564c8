// The offline page stands at the address that was asked for, so a reload is the way back.
const FIRST_WAIT = 1500;
const LONGEST_WAIT = 15_000;
let wait = FIRST_WAIT;
/** @type {number} */
let timer = null;

// Everybody loses a site at the same moment, and must not come back at the same moment.
function retryLater() {
  clearTimeout(timer);
  timer = setTimeout(retry, wait * (0.5 + Math.random() / 2));
  wait = Math.min(wait * 1.5, LONGEST_WAIT);
}

// It asks for this very address: if a gateway fails only here, reloads would otherwise never end.
async function isBack() {
  /** @type {RequestInit} */
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(10_000) };
  const answer = await fetch(location.href, options).catch(() => Response.error());
  return answer.headers.has("Hokm-Site") && answer.status !== 503;
}

async function retry() {
  if (document.hidden) return;
  if (!(await isBack())) retryLater();
  else if (location.pathname === "/offline/") location.replace("/");
  else location.reload();
}

function retryNow() {
  clearTimeout(timer);
  wait = FIRST_WAIT;
  retry();
}

retryLater();
addEventListener("online", retryNow);
document.addEventListener("visibilitychange", retryNow);
document.querySelector("#retry").addEventListener("click", () => location.reload());
