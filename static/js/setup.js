// The host's form. The page holds the fields of every game, so a choice never waits for the network.

import { find, findAll, targetOf } from "./elements.js";

const form = find("#setup");
const rules = find("#game-rules");
const blanks = /** @type {HTMLTemplateElement[]} */ (findAll("template[data-game]"));
const fields = () =>
  /** @type {HTMLInputElement[]} */ (findAll("input:not([type=hidden], [type=radio])", rules));
/** @type {(selector: string) => HTMLInputElement} */
const input = (selector) => find(selector, form);
/** @param {HTMLInputElement} field */
const valueProperty = (field) => (field.type === "checkbox" ? "checked" : "value");
// What was entered for each game, by "game field".
const entered = new Map();
let shownGame = input("[name=game][checked]").value;
// Until a number of players is chosen, each game shows its usual one.
let players = form.dataset.players && input("[name=players][checked]").value;

function showRules() {
  const game = input("[name=game]:checked").value;
  const ofGame = blanks.filter((blank) => blank.dataset.game === game);
  const blank = ofGame.find((blank) => blank.dataset.players === players) ?? ofGame[0];
  const wasOpen = rules.querySelector("details").open;
  for (const field of fields())
    entered.set(`${shownGame} ${field.name}`, field[valueProperty(field)]);
  rules.replaceChildren(blank.content.cloneNode(true));
  rules.querySelector("details").open = wasOpen;
  shownGame = game;
  for (const field of fields()) {
    const key = `${game} ${field.name}`;
    if (entered.has(key)) Object.assign(field, { [valueProperty(field)]: entered.get(key) });
  }
}

function hideUnusedRules() {
  for (const group of findAll("[data-needs]", rules)) {
    group.toggleAttribute(
      "disabled",
      !input(`[type=checkbox][name=${group.dataset.needs}]`).checked,
    );
  }
}

function markOffers() {
  for (const offer of findAll("[data-fills]", rules)) {
    const isChosen = input(`[name=${offer.dataset.fills}]`).value === offer.getAttribute("value");
    offer.classList.toggle("primary", isChosen);
    offer.setAttribute("aria-pressed", String(isChosen));
  }
}

function follow() {
  const chosen = input("[name=players]:checked").value;
  const hasNewPlayers = !input("[name=players]:checked").defaultChecked;
  if (hasNewPlayers) players = chosen;
  if (hasNewPlayers || input("[name=game]:checked").value !== shownGame) showRules();
  hideUnusedRules();
  markOffers();
}

form.addEventListener("input", markOffers);
form.addEventListener("click", (event) => {
  const offer = targetOf(event);
  if (!offer.dataset.fills) return;
  input(`[name=${offer.dataset.fills}]`).value = offer.getAttribute("value");
  markOffers();
});
form.addEventListener("change", (event) => {
  const target = targetOf(event);
  follow();
  if (!target.isConnected) document.getElementById(target.id).focus();
});
// A choice may have been made before this script arrived.
follow();
