import { room } from "./dom.js";

const LONGEST_WAIT = 3000;

/** Settles when no scene is playing, or when they have gone on for too long to wait. */
export function stillness() {
  return new Promise((resolve) => {
    const finish = () => {
      observer.disconnect();
      clearTimeout(patience);
      resolve(null);
    };
    const check = () => "busy" in room.dataset || finish();
    const observer = new MutationObserver(check);
    const patience = setTimeout(finish, LONGEST_WAIT);
    observer.observe(room, { attributeFilter: ["data-busy"] });
    // By then the present frame has started its scenes.
    queueMicrotask(check);
  });
}
