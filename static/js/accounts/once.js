// A second tap would cancel the first answer, which holds the login, and find the username taken.
const PATIENCE_MS = 10_000;

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  const release = () => (form.ariaBusy = null);
  setTimeout(release, PATIENCE_MS);
  addEventListener("pagehide", release, { once: true });
});
