// Speaks the game with the browser's own voice: each move once, and a correction as a correction.

import { byId } from "./dom.js";

const button = byId("caller");
let heard = null; // the game last seen: its id, how many moves it had, and the lines of the latest
let lastThrow = null;

const isOn = () => button.getAttribute("aria-pressed") === "true";

function say(words) {
  if (!isOn() || !words) return;
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.lang = "en";
  speechSynthesis.speak(utterance);
}

function correct(words) {
  if (isOn()) speechSynthesis.cancel(); // what is still to be said is no longer true
  say(`Correction. ${words}`);
}

const opening = (game) => `${game.players[game.seat].name} to play.`;

export function callGame(game) {
  const before = heard;
  heard = game ? { id: game.id, moves: game.moves, lines: new Map(game.calls.map(([number, line]) => [number, line])) } : {};
  if (!before || !game) return; // what happened before the page was opened is no news
  if (before.id !== game.id) return game.moves === 0 && say(`${game.name}. ${opening(game)}`);
  const changed = game.calls.findIndex(([number, line]) => before.lines.has(number) && before.lines.get(number) !== line);
  const wordsOf = (calls) => calls.map(([, , words]) => words).filter(Boolean);
  if (changed >= 0) return correct(wordsOf(game.calls.slice(changed)).join(" ") || opening(game));
  if (game.moves < before.moves) return correct(`That is taken back. ${opening(game)}`);
  return wordsOf(game.calls.filter(([number]) => number >= before.moves)).forEach(say);
}

export function callThrow([latest]) {
  const before = lastThrow;
  lastThrow = latest || {};
  if (!before || !latest || JSON.stringify(before) === JSON.stringify(latest)) return;
  const words = latest.dice.length > 1 ? `${latest.dice.join(", ")}: ${latest.total}.` : `${latest.total}.`;
  (before.number === latest.number ? correct : say)(words);
}

button.hidden = !("speechSynthesis" in window);
button.onclick = () => {
  button.setAttribute("aria-pressed", !isOn());
  speechSynthesis.cancel();
  say("The caller is on."); // a phone lets a page speak only once it has done so in answer to a touch
};
