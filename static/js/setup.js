// The host's form. The page holds the fields of every game, so a choice never waits for the network.

const form = document.querySelector("#setup");
const rules = form.querySelector("#game-rules");
const blanks = [...document.querySelectorAll("template[data-game]")];
const fields = () => rules.querySelectorAll("input:not([type=hidden], [type=radio])");
const valueProperty = (field) => (field.type === "checkbox" ? "checked" : "value");
// What was entered for each game, by "game field".
const entered = new Map();
let shownGame = form.querySelector("[name=game][checked]").value;
// Until a number of players is chosen, each game shows its usual one.
let players = form.dataset.players && rules.querySelector("[name=players][checked]").value;

function showRules() {
  const game = form.elements.game.value;
  const ofGame = blanks.filter((blank) => blank.dataset.game === game);
  const blank = ofGame.find((blank) => blank.dataset.players === players) ?? ofGame[0];
  const wasOpen = rules.querySelector("details").open;
  for (const field of fields()) entered.set(`${shownGame} ${field.name}`, field[valueProperty(field)]);
  rules.replaceChildren(blank.content.cloneNode(true));
  rules.querySelector("details").open = wasOpen;
  shownGame = game;
  for (const field of fields()) {
    const key = `${game} ${field.name}`;
    if (entered.has(key)) field[valueProperty(field)] = entered.get(key);
  }
}

function hideUnusedRules() {
  for (const group of rules.querySelectorAll("[data-needs]")) {
    group.disabled = !rules.querySelector(`[type=checkbox][name=${group.dataset.needs}]`).checked;
  }
}

function follow() {
  const chosen = form.elements.players.value;
  const hasNewPlayers = !rules.querySelector("[name=players]:checked").defaultChecked;
  if (hasNewPlayers) players = chosen;
  if (hasNewPlayers || form.elements.game.value !== shownGame) showRules();
  hideUnusedRules();
}

form.addEventListener("change", ({ target }) => {
  follow();
  if (!target.isConnected) document.getElementById(target.id).focus();
});
// A choice may have been made before this script arrived.
follow();
