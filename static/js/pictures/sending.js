// Shows a finished picture, and offers the ways of sending it on.

import { find } from "../elements.js";

/** @type {HTMLImageElement} */
const image = find("#picture");
/** @type {HTMLAnchorElement} */
const save = find("#save");
const share = find("#share");

/** @param {HTMLCanvasElement} canvas */
export function offer(canvas) {
  // A chat app's own browser can save a data address by a long press, but not a blob's.
  image.src = save.href = canvas.toDataURL("image/jpeg", 0.92);
  [image.width, image.height] = [canvas.width, canvas.height];
  image.alt = find("h1").textContent;
  image.hidden = find("#sending").hidden = false;
  find("figcaption").className = "sr";
  // The file is made beforehand, since Safari shares only in the very moment of a tap.
  const bytes = Uint8Array.from(atob(image.src.split(",")[1]), (char) => char.charCodeAt(0));
  const files = [new File([bytes], save.download, { type: "image/jpeg" })];
  share.hidden = !navigator.canShare?.({ files });
  save.classList.toggle("primary", share.hidden);
  share.addEventListener("click", () => navigator.share({ files }).catch(() => {}));
}
