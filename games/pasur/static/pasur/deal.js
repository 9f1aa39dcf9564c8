// How Pasur's deck and first leader follow from chance.
import { DECK } from "../js/replay/chance.js";

/**
 * @param {number} players
 * @param {Chance} chance
 * @returns {string[]}
 */
export function deck(players, chance) {
  const shuffle = chance.shuffled(DECK);
  return isMisdeal(shuffle, players) ? deck(players, chance) : shuffle;
}

/**
 * @param {number} players
 * @param {Chance} chance
 */
export function first(players, chance) {
  return chance.below(players);
}

/**
 * @param {string[]} shuffle
 * @param {number} players
 */
function isMisdeal(shuffle, players) {
  const ranks = shuffle.slice(4 * players).map((card) => card[0]);
  const pool = ranks.slice(0, 4);
  if (pool.includes("J")) pool[pool.indexOf("J")] = ranks[4];
  /** @param {string} rank */
  const count = (rank) => pool.filter((other) => other === rank).length;
  return count("J") > 0 || count("Q") >= 3 || count("K") >= 3;
}
