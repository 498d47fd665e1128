// A list of ranked players, on one card or, for a TV, on as many as it needs.

import { html, named, table } from "./dom.js";

const TV_ROWS = 12;

// `columns` has a function for each heading, the main figure first.
export function ranking(players, columns, mine = null) {
  const line = (player) =>
    html(
      "tr",
      player.name === mine ? { class: "mine" } : {},
      html("td", {}, player.rank),
      html("th", { scope: "row" }, named(player.name)),
      Object.values(columns).map((figure) => html("td", {}, figure(player))),
    );
  const whole = table(["#", "Player", ...Object.keys(columns)], players.map(line));
  whole.className = "ranked";
  return whole;
}

// In runs as even as can be, each short enough for a TV's screen beside `taken` other lines.
export function inRuns(list, taken = 0) {
  const runs = Math.max(1, Math.ceil(list.length / Math.max(4, TV_ROWS - taken)));
  const length = Math.ceil(list.length / runs);
  return Array.from({ length: runs }, (_, at) => list.slice(at * length, (at + 1) * length));
}

export const rankingCard = (title, note, ...parts) =>
  html("article", { class: "card record" }, html("h3", {}, title), note && html("p", { class: "quiet" }, note), parts);
