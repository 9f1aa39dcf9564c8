// A refused form opens at its first error, which on a phone may be far down the page.

/** @type {HTMLElement} */
const error = document.querySelector(".errors, .notice.error");
/** @type {HTMLElement} */
const field = document.querySelector(`[aria-describedby~="${error.id}"]`);

// Focus that is already placed keeps another field's `autofocus` from scrolling away again.
error.tabIndex = -1;
(field ?? error).focus({ preventScroll: true });
error.scrollIntoView({ block: "center" });
