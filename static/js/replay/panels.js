// The panels beside the replay: copying a link, and saying so when a request fails.
export function showUnreachable(inside, unreachable) {
  const notice = inside.closest("section")?.querySelector("[data-unreachable]");
  if (notice) notice.hidden = !unreachable;
}

document.addEventListener("htmx:beforeRequest", ({ target }) => showUnreachable(target, false));
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => showUnreachable(target, true));
}

const sharing = document.querySelector("#sharing");
sharing?.addEventListener("htmx:afterSwap", () => sharing.querySelector("button")?.focus());

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = button.form.querySelector("[readonly]");
  field.select();
  // Over plain http there is no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else if (!document.execCommand("copy")) return;
  button.querySelector("span").textContent = button.dataset.copy;
});
