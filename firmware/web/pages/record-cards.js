// The house records of each game.

import { html, named, number } from "./dom.js";
import { inRuns, ranking, rankingCard } from "./ranking.js";

const PERIODS = { tonight: "Tonight", all_time: "All time" };
const BESTS_ON_A_TV = 2; // sets of house rules to a card

export const holder = (best) => [html("b", {}, number(best.score)), " by ", named(best.name)];

const bestLines = (best) =>
  [
    best.rules && html("p", { class: "quiet rules" }, best.rules),
    html("p", {}, "Best game: ", holder(best.game)),
    best.turn && html("p", {}, "Best turn: ", holder(best.turn)),
  ].filter(Boolean);

export function recordCard(game, period, players, bests, ...more) {
  const columns = { Wins: ({ wins, marked }) => number(wins) + (marked ? "*" : ""), Games: ({ played }) => number(played) };
  // A rating is of all time, and a game without choices has none.
  if (period === "all_time" && game.players.some(({ rating }) => rating !== null)) {
    columns.Rating = ({ rating }) => (rating === null ? "–" : number(rating));
  }
  return rankingCard(
    game.name,
    html("span", { class: "period" }, PERIODS[period]),
    players.length > 0 && ranking(players, columns),
    players.some((player) => player.marked) && html("p", { class: "quiet" }, "* Some won with the coach or the house"),
    bests.length > 0 && html("div", { class: "bests" }, bests.map(bestLines)),
    ...more,
  );
}

export const recordCards = (games, period, leaders) =>
  games.map((game) => recordCard(game, period, game.players.slice(0, leaders), game.bests.slice(0, BESTS_ON_A_TV)));

// Every player and every best score, on cards that each fit a TV.
export function tvRecordCards(game, period) {
  const runs = inRuns(game.players, 1 + game.bests.slice(0, BESTS_ON_A_TV).flatMap(bestLines).length * 0.75);
  const cards = Math.max(runs.length, Math.ceil(game.bests.length / BESTS_ON_A_TV));
  return Array.from({ length: cards }, (_, at) =>
    recordCard(game, period, runs[at] || [], game.bests.slice(at * BESTS_ON_A_TV, (at + 1) * BESTS_ON_A_TV)),
  );
}
