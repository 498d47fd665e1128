// The last throw and the scores, for streaming software to lay over its video.

import { byId, fill, html, named, number } from "./dom.js";
import { listen } from "./live.js";
import { diceRow, headline } from "./parts.js";

let game = null;
let free = [];

function score(player, seat) {
  const up = game.status === "playing" ? seat === game.seat : player.winner;
  return html("li", up ? { class: "up" } : {}, named(player.name), html("b", {}, player.standing || number(player.score)));
}

function lastThrow() {
  const said = game.status === "playing" ? game.outcome && game.outcome.text : headline(game);
  const by = game.status === "playing" && game.throw && [named(game.players[game.throw.seat].name), said && ": "];
  return [(by || said) && html("p", {}, by, said), game.throw && diceRow(game.throw.dice)];
}

function show() {
  const playing = game && !free.length;
  fill(byId("scores"), playing && game.players.map(score));
  fill(byId("throw"), playing ? lastThrow() : free.length > 0 && [html("p", {}, `Total ${free[0].total}`), diceRow(free[0].dice)]);
}

listen({
  table(table) {
    game = table.idle ? null : table.game;
    show();
  },
  throws(latest) {
    free = latest;
    show();
  },
});
