// Choices that belong to this browser. Not a module: the theme must be set before the first paint.
(() => {
  // Storage that is blocked or full throws. Every script then gets one that lasts for this page.
  class PageStorage {
    /** @param {string} key */
    getItem(key) {
      return Object.hasOwn(this, key) ? Reflect.get(this, key) : null;
    }
    /**
     * @param {string} key
     * @param {string} value
     */
    setItem(key, value) {
      Reflect.set(this, key, String(value));
    }
    /** @param {string} key */
    removeItem(key) {
      Reflect.deleteProperty(this, key);
    }
  }
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    let storage = null;
    try {
      storage = window[name];
      storage.setItem("hokm.probe", "x".repeat(1000));
      storage.removeItem("hokm.probe");
    } catch {
      Object.defineProperty(window, name, { value: Object.assign(new PageStorage(), storage) });
    }
  }

  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  /** @param {string} name */
  const stored = (name) => localStorage.getItem(`hokm.${name}`);

  function apply() {
    root.dataset.theme = stored("theme") ?? (prefersDark.matches ? "dark" : "light");
    root.dataset.deck = stored("deck") ?? "two";
    root.dataset.sound = stored("sound") ?? "on";
    root.dataset.chat = stored("chat") ?? "on";
    /** @type {NodeListOf<HTMLInputElement>} */
    const boxes = document.querySelectorAll("[data-preference]");
    for (const box of boxes) {
      box.checked = root.dataset[box.dataset.preference] === box.value;
    }
  }

  document.addEventListener("change", (event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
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
