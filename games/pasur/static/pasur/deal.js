// How Pasur's deck and first leader follow from chance.
import { DECK } from "../js/replay/chance.js";

export function deck(players, chance) {
  const shuffle = chance.shuffled(DECK);
  return isMisdeal(shuffle, players) ? deck(players, chance) : shuffle;
}

export function first(players, chance) {
  return chance.below(players);
}

function isMisdeal(shuffle, players) {
  const ranks = shuffle.slice(4 * players).map((card) => card[0]);
  const pool = ranks.slice(0, 4);
  if (pool.includes("J")) pool[pool.indexOf("J")] = ranks[4];
  const count = (rank) => pool.filter((it) => it === rank).length;
  return count("J") > 0 || count("Q") >= 3 || count("K") >= 3;
}
