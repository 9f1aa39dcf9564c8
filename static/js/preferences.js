// Choices that belong to this browser. Not a module: the theme must be set before the first paint.
(() => {
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const stored = (name) => localStorage.getItem(`hokm.${name}`);

  function apply() {
    root.dataset.theme = stored("theme") ?? (prefersDark.matches ? "dark" : "light");
    root.dataset.deck = stored("deck") ?? "two";
    root.dataset.sound = stored("sound") ?? "on";
    root.dataset.chat = stored("chat") ?? "on";
    for (const box of document.querySelectorAll("[data-preference]")) {
      box.checked = root.dataset[box.dataset.preference] === box.value;
    }
  }

  document.addEventListener("change", ({ target }) => {
    const { preference, otherwise } = target.dataset;
    if (!preference) return;
    localStorage.setItem(`hokm.${preference}`, target.checked ? target.value : otherwise);
    apply();
  });
  document.addEventListener("DOMContentLoaded", apply);
  prefersDark.addEventListener("change", apply);
  addEventListener("storage", apply);
  apply();
})();
