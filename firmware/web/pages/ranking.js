// A list of ranked players, on one card or, for a TV, on as many as it needs.

import { html, named, table } from "./dom.js";

const [ROW, ROUND_THE_ROWS] = [1.87, 11]; // rem, as board.css has them
const ONE_LINE = 13; // letters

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

// A long name takes a second line.
const linesFor = ({ name }) => (name.length > ONE_LINE ? 1.75 : 1);

// In runs as even as can be, each short enough for the screen beside `taken` other lines.
export function inRuns(list, taken = 0, lines = linesFor) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const room = (innerHeight / rem - ROUND_THE_ROWS) / ROW - taken;
  for (let count = 1; ; count++) {
    const length = Math.ceil(list.length / count);
    const runs = Array.from({ length: Math.ceil(list.length / length) }, (_, at) => list.slice(at * length, (at + 1) * length));
    if (length <= 1 || runs.every((run) => run.reduce((sum, each) => sum + lines(each), 0) <= room)) return runs;
  }
}

export const rankingCard = (title, note, ...parts) =>
  html("article", { class: "card record" }, html("h3", {}, title), note && html("p", { class: "quiet" }, note), parts);
