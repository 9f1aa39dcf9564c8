import { DECK } from "../js/replay/chance.js";

export function deck(_players, chance, options) {
  const ranks = options.short_pack ? "TJQKA" : "789TJQKA";
  return chance.shuffled(DECK.filter((card) => ranks.includes(card[0])));
}

export function first(players, chance) {
  return chance.below(players);
}
