// How the table's pace stretches its scenes, which fit the pauses in games/services/schedule.py.

import { table } from "./dom.js";

// Movement gives up more time than rest does, so that a full trick is still seen.
const STRETCH = {
  calm: { rest: 1.5, motion: 1.2 },
  usual: { rest: 1, motion: 1 },
  quick: { rest: 0.7, motion: 0.5 },
};

/**
 * @param {"rest" | "motion"} kind
 * @param {number} milliseconds At the usual pace.
 */
export const paced = (kind, milliseconds) =>
  milliseconds * STRETCH[/** @type {keyof typeof STRETCH} */ (table.dataset.pace)][kind];
