// A person's settings, as attributes of <html>. The account has them, and the browser keeps a copy.
// Not a module: the theme and the size must be set before the first paint.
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

  const DEFAULTS = {
    theme: "light",
    deck: "two",
    size: "usual",
    gesture: "usual",
    only_card: "off",
    sound: "on",
    vibration: "on",
    chat: "on",
    bot_talk: "on",
  };
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  /** @param {string} name */
  const attributeOf = (name) => `data-${name.replace("_", "-")}`;
  /** @param {string} name */
  const stored = (name) => localStorage.getItem(`hokm.${name}`);
  /**
   * @param {string} name
   * @param {string | null} value
   */
  const store = (name, value) =>
    value ? localStorage.setItem(`hokm.${name}`, value) : localStorage.removeItem(`hokm.${name}`);
  /** @param {string} name */
  const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1];

  /** What was chosen here and has not reached an account yet. */
  const unsent = () => new URLSearchParams(stored("unsent") ?? "");
  /**
   * @param {string} name
   * @param {string} value
   */
  function choose(name, value) {
    const changes = unsent();
    changes.set(name, value);
    store("unsent", String(changes));
    store(name, value);
  }

  let isSending = false;
  async function send() {
    const body = unsent();
    if (!root.dataset.account || !String(body) || isSending) return;
    isSending = true;
    const headers = { "HX-Request": "true", "X-CSRFToken": cookie("csrftoken") ?? "" };
    const request = { method: "POST", body, headers, keepalive: true };
    const answer = await fetch("/accounts/preferences/", request).catch(() => Response.error());
    isSending = false;
    // Anything else is tried again on the next page.
    if (![204, 422].includes(answer.status)) return;
    const newer = [...unsent()].filter(([name, value]) => body.get(name) !== value);
    store("unsent", String(new URLSearchParams(newer)));
    send();
  }

  /** The account's settings replace this browser's copy. What no account has had goes to it. */
  function followAccount() {
    const owner = stored("account");
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    // The Back button may bring a page that is older than the copy.
    if (owner === root.dataset.account && arrival?.type === "back_forward") return;
    store("account", root.dataset.account);
    for (const name of Object.keys(DEFAULTS).filter((name) => !unsent().has(name))) {
      const saved = root.getAttribute(attributeOf(name));
      if (!saved && !owner && stored(name)) choose(name, stored(name));
      else store(name, saved);
    }
    const language = cookie("django_language");
    if (!root.dataset.language && language === root.lang) choose("language", language);
  }

  function apply() {
    const defaults = { ...DEFAULTS, ...(prefersDark.matches && { theme: "dark" }) };
    for (const [name, usual] of Object.entries(defaults)) {
      root.setAttribute(attributeOf(name), stored(name) ?? usual);
    }
    /** @type {NodeListOf<HTMLInputElement>} */
    const boxes = document.querySelectorAll("[data-preference]");
    for (const box of boxes) {
      box.checked = root.getAttribute(attributeOf(box.dataset.preference)) === box.value;
    }
  }

  document.addEventListener("change", (event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    const { preference, otherwise } = target.dataset;
    if (!preference) return;
    choose(preference, target.checked ? target.value : otherwise);
    apply();
    send();
  });
  document.addEventListener("DOMContentLoaded", apply);
  prefersDark.addEventListener("change", apply);
  addEventListener("storage", apply);
  addEventListener("pageshow", apply);
  addEventListener("online", send);
  if (root.dataset.account) followAccount();
  apply();
  send();
})();
