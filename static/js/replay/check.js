// "Check this deal": redo the shuffle, and compare it with what this browser noted at the table.
import { find, findAll } from "../elements.js";
import { chance } from "./chance.js";
import { showUnreachable } from "./panels.js";
import { sha256Hex } from "./sha256.js";

const panel = find("#check");
const button = find("[data-deal]", panel);

// A shared page or a file does not know its table, so there the commitment finds its own note.
/**
 * @param {Deal} deal
 * @returns {DealNote | null}
 */
function noteFor({ key, commitment }) {
  if (key) return JSON.parse(localStorage.getItem(key));
  return Object.keys(localStorage)
    .filter((name) => name.startsWith("hokm.deal."))
    .map((name) => JSON.parse(localStorage.getItem(name)))
    .find((note) => note.commitment === commitment);
}

/**
 * @param {Deal} deal
 * @param {DealMethod} method
 * @param {DealNote | null} note
 * @returns {Generator<string, void, void>}
 */
function* findings(deal, method, note) {
  const players = deal.seeds.length;
  /**
   * @param {string} name
   * @param {boolean} same
   */
  const fits = (name, same) => `${name}-${same ? "fits" : "differs"}`;
  yield fits("secret", sha256Hex(`hokm-commit-1:${deal.secret}`) === deal.commitment);
  yield fits(
    "deck",
    method.deck(players, chance(deal, "deck"), deal.options).join() === deal.deck.join(),
  );
  if (deal.first !== null) {
    yield fits("first", method.first(players, chance(deal, "first")) === deal.first);
  }
  if (!note) return yield "commitment-unseen";
  yield note.commitment === deal.commitment ? "commitment-seen" : "commitment-differs";
  if (deal.options.duplicate) return;
  if (!note.seed) return yield "seed-unsent";
  yield deal.seeds.includes(note.seed) ? "seed-used" : "seed-dropped";
}

/** @param {string[]} found */
function report(found) {
  for (const line of findAll("[data-finding]", panel)) {
    line.hidden = !found.includes(line.dataset.finding);
  }
  /** @param {string} kind */
  const any = (kind) => panel.querySelector(`.${kind}:not([hidden])`);
  const verdict = any("bad") ? "failed" : any("unknown") ? "partly" : "proved";
  for (const line of findAll("[data-verdict]", panel)) {
    line.hidden = line.dataset.verdict !== verdict;
  }
}

button?.addEventListener("click", async () => {
  const deal = JSON.parse(button.dataset.deal);
  const method = await import(button.dataset.method).catch(() => {});
  showUnreachable(button, !method);
  if (method) report([...findings(deal, method, noteFor(deal))]);
});
