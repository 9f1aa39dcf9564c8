// On a slow network a page shows before its scripts have come. The last tap waits for them.
{
  const NEEDS_SCRIPTS = "button:is([hx-post], [data-opens]), form[hx-post] button";
  /** @type {HTMLElement} */
  let tapped = null;
  /** @param {MouseEvent} event */
  const keep = (event) => {
    const button = /** @type {Element} */ (event.target).closest(NEEDS_SCRIPTS);
    if (!button) return;
    tapped = /** @type {HTMLElement} */ (button);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("click", keep, true);
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", keep, true);
    tapped?.click();
  });
}
