// How Shelem's deck and first bidder follow from chance.
import { DECK } from "../js/replay/chance.js";

/**
 * @param {number} _players
 * @param {Chance} chance
 * @param {HouseRules} [options]
 */
export const deck = (_players, chance, options) =>
  chance.shuffled(options?.jokers ? [...DECK, "XR", "XB"] : DECK);

/**
 * @param {number} players
 * @param {Chance} chance
 */
export const first = (players, chance) => chance.below(players);
