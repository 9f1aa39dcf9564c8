// How Hokm's deck and first Hakem follow from chance.
import { DECK } from "../js/replay/chance.js";

/**
 * @param {number} players
 * @param {Chance} chance
 * @returns {string[]}
 */
export function deck(players, chance) {
  return chance.shuffled(players === 3 ? DECK.filter((card) => card !== "2C") : DECK);
}

/**
 * @param {number} players
 * @param {Chance} chance
 */
export function first(players, chance) {
  const start = chance.below(players);
  const ace = deck(players, chance).findIndex((card) => card[0] === "A");
  return (start + ace) % players;
}
