// What more than one page shows.

import { html, named, number, svg } from "./dom.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MARKS = { typed: "typed throws", fixed: "fixed throws", coached: "coached", house: "with the house", left: "someone left" };

export function die(value, attributes = {}) {
  const pips = PIPS[value].map((at) => svg("circle", { cx: 24 + 26 * (at % 3), cy: 24 + 26 * Math.floor(at / 3), r: 10 }));
  const body = svg("rect", { width: 100, height: 100, rx: 20 });
  return svg("svg", { class: "die", viewBox: "0 0 100 100", ...attributes }, body, pips);
}

export function diceRow(dice) {
  const attributes = { class: dice.length > 6 ? "throw many" : "throw", role: "img", "aria-label": dice.join(", ") };
  return html("div", attributes, dice.map((value) => die(value)));
}

export const tag = (words) => html("span", { class: "tag" }, words);

export const marks = (game) => game.marks.map((mark) => tag(MARKS[mark]));

export const listed = (names) => names.flatMap((name, i) => [i ? (i < names.length - 1 ? ", " : " and ") : "", named(name)]);

export function headline(game) {
  const winners = game.players.filter((player) => player.winner).map((player) => player.name);
  if (game.status === "playing") return [named(game.players[game.seat].name), "’s turn"];
  if (game.status === "quit") return "Game abandoned";
  const loser = game.players.find((player) => player.loser);
  if (loser) return [named(loser.name), " buys the round"];
  if (game.players.length === 1 || !winners.length) return game.title || "Game over";
  return [...listed(winners), winners.length > 1 ? " share the win" : " wins!"];
}

export function lastThrow(game) {
  const { throw: thrown, outcome } = game;
  const dice = thrown ? thrown.dice : [];
  return [
    dice.length > 0 && [
      html("p", { class: "quiet" }, "Last throw, by ", named(game.players[thrown.seat].name)),
      diceRow(dice),
    ],
    outcome && html("p", { class: `outcome ${outcome.tone}` }, outcome.text),
  ];
}

const ONE_LINE = 12; // letters
const measure = document.createElement("canvas").getContext("2d");

// The width that a name needs: all of a short one, or else its longest word.
export function emsFor(name) {
  measure.font = `700 100px ${getComputedStyle(document.documentElement).fontFamily}`;
  const pieces = [...name].length > ONE_LINE ? name.split(" ") : [name];
  return Math.max(name.length > ONE_LINE ? 7 : 1, ...pieces.map((piece) => measure.measureText(piece).width / 96));
}

// In place of container queries. A ruler has no height, so a new size of type does not set this off again.
const rulers = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (target.isConnected) target.closest(".name").style.setProperty("--width", `${contentRect.width}px`);
    else rulers.unobserve(target);
  }
});

function fitted(name) {
  const ruler = html("span", { class: "ruler" });
  const holder = html("span", { class: "name" }, html("span", { dir: "auto" }, name, ruler));
  rulers.observe(ruler);
  holder.style.setProperty("--ems", emsFor(name));
  return holder;
}

export function scores(game) {
  const hasLoser = game.players.some((player) => player.loser);
  const lines = game.players.map((player, seat) => {
    const result = hasLoser ? player.loser && "loser" : player.winner && "winner";
    const playing = game.status === "playing" && seat === game.seat;
    return html(
      "li",
      { class: `seat-${seat}${playing || result ? " lit" : ""}`, "aria-current": playing },
      fitted(player.name),
      result && tag(result),
      player.standing && html("span", { class: "tag standing" }, player.standing),
      player.gone && tag("left"),
      player.house && !player.guest && tag("house"),
      html("span", { class: "score" }, number(player.score)),
    );
  });
  return html("ol", { class: "scores" }, lines);
}
