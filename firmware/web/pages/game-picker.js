// Fields for a game and its house rules.

import { fill, html } from "./dom.js";
import { aside, field, fold, options, select, withValue } from "./forms.js";

// `chosen` may give a `game` and its changed `rules`. `onGame` gets the game now, and each one that is picked.
export function gamePicker(games, chosen = {}, onGame = () => {}) {
  const picker = html("select", {}, options(games.map(({ id, name }) => [id, name])));
  const rules = html("div", { class: "stack" });
  if (games.some(({ id }) => id === chosen.game)) picker.value = chosen.game;

  function ruleField({ name, label, help, values, value: usual }) {
    const value = picker.value === chosen.game ? chosen.rules[name] || values[0] : usual;
    return field(`rule.${name}`, label, withValue(select([...new Set([...values, value])]), value), help);
  }

  function show() {
    const game = games.find(({ id }) => id === picker.value);
    fill(rules, aside(`${game.summary}. For ${game.fewest} to ${game.most}.`), game.rules.length > 0 && fold("House rules", game.rules.map(ruleField)));
    onGame(game);
  }

  picker.addEventListener("change", show);
  show();
  return [field("game", "Game", picker), rules];
}
