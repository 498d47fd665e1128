// A dice night's tables and standings, and a season's.

import { counted, html, named, number, points } from "./dom.js";
import { listed, tag } from "./parts.js";
import { inRuns, ranking, rankingCard } from "./ranking.js";

const LEADERS = 8;
const STILL_NEWS = 2 * 86400000; // milliseconds from the start of its day
const STAGES = { playing: "playing", void: "does not count" };

// A date has no time zone, so it is read and shown in the same one.
export const day = (date) => new Date(date).toLocaleDateString([], { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });

export function whereIs({ stage, tray, paper, typed }) {
  if (typed) return "Typed in";
  if (paper) return "On paper";
  return tray ? ["At ", named(tray)] : stage === "waiting" && "Waits for a free tray";
}

export function progress(night) {
  if (night.winners.length) return [...listed(night.winners), night.winners.length > 1 ? " share the night" : " wins the night"];
  if (night.over) return "Ended";
  if (!night.drawn) return `${counted(night.present.length, "player")} checked in`;
  return night.tables.some((table) => table.final) ? "The final" : `Round ${night.drawn} of ${night.rounds}`;
}

export const isOpen = (table) => table.stage === "waiting" || table.stage === "playing";

// The latest round, and any table of an earlier one that is being replayed.
export const currentTables = (night) => night.tables.filter((table) => table.round === night.drawn || isOpen(table));

export function fixtureParts(table) {
  const players = table.stage === "done" ? [...table.players].sort((a, b) => a.place - b.place) : table.players;
  const line = ({ name, place, points: won }) =>
    html("li", {}, place && html("span", { class: "quiet" }, place), named(name), place && html("b", {}, `+${points(won)}`));
  return [
    html("h3", {}, table.title, STAGES[table.stage] && tag(STAGES[table.stage])),
    html("p", { class: "quiet" }, whereIs(table)),
    html("ol", {}, players.map(line)),
  ];
}

export const fixtureCard = (table, mine) =>
  html("article", { class: `card fixture${table.players.some(({ name }) => name === mine) ? " mine" : ""}` }, fixtureParts(table));

const figures = (played) => ({ Points: (row) => points(row.points), Wins: (row) => number(row.wins), [played]: (row) => number(row.played) });

export const nightRanking = (rows, mine) => ranking(rows, figures("Games"), mine);

// `runs` has the rows of each card.
export const nightStandings = (night, runs, mine) =>
  runs.map((rows) => rankingCard(`${night.game}, ${day(night.date)}`, progress(night), nightRanking(rows, mine)));

export function seasonStandings(season, runs, mine) {
  const note = [counted(season.nights.length, "night"), season.best && `each player’s best ${season.best} count`].filter(Boolean).join(" · ");
  return runs.map((rows) => rankingCard(named(season.name), note, ranking(rows, figures("Nights"), mine)));
}

export function pastNights(season) {
  const line = ({ date, game, winners }) => html("p", { class: "won" }, html("small", {}, `${day(date)} · ${game}`), html("b", {}, listed(winners)));
  const won = season.nights.filter((night) => night.winners.length > 0);
  return inRuns(won, 0, ({ winners }) => 1 + 0.8 * winners.length).map((nights) => rankingCard("Winners", null, nights.map(line)));
}

// For the live pages, while a night is on and for a day after.
export function nightCards(night) {
  if (!night || !night.drawn || (night.over && Date.now() - new Date(night.date) > STILL_NEWS)) return [];
  const tables = night.over ? [] : currentTables(night).filter(isOpen);
  return [...tables.map((table) => fixtureCard(table)), ...nightStandings(night, [night.standings.slice(0, LEADERS)])];
}
