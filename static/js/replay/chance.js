// The stream of numbers and the shuffle of docs/contributors/shuffle.md.
import { sha256 } from "./sha256.js";

const WORD = 2 ** 32;
export const DECK = [..."SHDC"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));

/**
 * @param {{secret: string, seeds: string[]}} proof
 * @param {string} purpose
 * @returns {Chance}
 */
export function chance({ secret, seeds }, purpose) {
  /** @type {number[]} */
  let words = [];
  let block = 0;

  /**
   * @param {number} bound
   * @returns {number}
   */
  function below(bound) {
    if (!words.length)
      words = sha256(`hokm-deal-1:${secret}:${seeds.join(",")}:${purpose}:${block++}`);
    const word = words.shift();
    return word < WORD - (WORD % bound) ? word % bound : below(bound);
  }

  /** @param {string[]} pack */
  function shuffled(pack) {
    const deck = [...pack];
    for (let place = deck.length - 1; place > 0; place--) {
      const other = below(place + 1);
      [deck[place], deck[other]] = [deck[other], deck[place]];
    }
    return deck;
  }

  return { below, shuffled };
}
