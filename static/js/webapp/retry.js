// The offline page stands at the address that was asked for, so a reload is the way back.
const probe = document.querySelector("link[rel=manifest]").href;

async function retry() {
  if (document.hidden) return;
  const options = { cache: "no-store", signal: AbortSignal.timeout(10_000) };
  const answer = await fetch(probe, options).catch(() => null);
  if (!answer?.ok) return;
  clearInterval(timer);
  if (location.pathname === "/offline/") location.replace("/");
  else location.reload();
}

const timer = setInterval(retry, 1500);
addEventListener("online", retry);
document.querySelector("#retry").addEventListener("click", () => location.reload());
