import { byId, fill, html, named, number } from "./dom.js";
import { options } from "./forms.js";
import { seasonStandings } from "./league-cards.js";
import { listen } from "./live.js";
import { onRotating, rotatePages, rotating } from "./paging.js";
import { marks, tag } from "./parts.js";
import { inRuns } from "./ranking.js";
import { recordCard, tvRecordCards } from "./record-cards.js";

const LEADERS = 3; // of each game while all are shown, and of the league
const filters = { period: byId("period"), game: byId("which"), player: byId("player") };
let records = null;
let season = null;
let gamesOffered = null;

function result(game) {
  const when = new Date(1000 * game.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const players = game.players.map(({ name, score, winner }) =>
    html("p", { class: "result" }, named(name), winner && game.players.length > 1 && tag("winner"), html("b", {}, number(score))),
  );
  const facts = [when, game.table, game.rules].filter(Boolean).join(" · ");
  return html("li", { class: "card" }, html("h3", {}, game.name), html("p", { class: "quiet" }, facts, marks(game)), players);
}

const wholeLists = () => ({
  league: season && seasonStandings(season, inRuns(season.standings)),
  tonight: records.tonight.flatMap((game) => tvRecordCards(game, "tonight")),
  all_time: records.all_time.flatMap((game) => tvRecordCards(game, "all_time")),
  recent: records.recent.map(result),
});

// A search for a player looks in every game.
function filteredLists() {
  const [period, text] = [filters.period.value, filters.player.value.trim().toLowerCase()];
  const matching = (players) => players.filter(({ name }) => name.toLowerCase().includes(text));
  const chosen = text ? "" : filters.game.value;
  const games = records[period].filter((game) => (!chosen || game.name === chosen) && (!text || matching(game.players).length));
  function card(game) {
    const players = matching(game.players).slice(0, chosen || text ? Infinity : LEADERS);
    const more = !text && players.length < game.players.length && html("button", { class: "more" }, `All ${game.players.length} players`);
    if (more) more.onclick = () => show((filters.game.value = game.name));
    return recordCard(game, period, players, chosen ? game.bests : game.bests.slice(0, text ? 0 : 1), more);
  }
  const leaders = season ? matching(season.standings).slice(0, text ? Infinity : LEADERS) : [];
  filters.game.disabled = Boolean(text);
  return { league: leaders.length > 0 && seasonStandings(season, [leaders]), [period]: games.map(period === "recent" ? result : card) };
}

function show() {
  if (!records) return;
  const lists = rotating() ? wholeLists() : filteredLists();
  const sections = ["league", "tonight", "all_time", "recent"].map((id) => fill(byId(id), lists[id]));
  sections.forEach((cards) => (cards.parentNode.hidden = !cards.firstChild));
  byId("none").textContent = sections.slice(1).some((cards) => cards.firstChild) ? "" : records.recent.length ? "Nothing matches." : "No records yet.";
}

// The page opens on the latest game that has records, tonight if there are any.
function offerGames() {
  const names = [...new Set([...records.recent, ...records.all_time].map((game) => game.name))];
  if (String([...names].sort()) === gamesOffered) return;
  const first = !gamesOffered;
  const chosen = first ? names.find((name) => records.all_time.some((game) => game.name === name)) : filters.game.value;
  gamesOffered = String(names.sort());
  fill(filters.game, options([["", "All games"], ...names.map((name) => [name, name])])).value = names.includes(chosen) ? chosen : "";
  if (first) filters.period.value = records.tonight.some((game) => game.name === chosen) ? "tonight" : "all_time";
}

for (const filter of Object.values(filters)) filter.addEventListener("input", show);
listen({
  records(shown) {
    records = shown;
    offerGames();
    show();
  },
  league(league) {
    season = league.season && league.season.standings.length > 0 && league.season;
    show();
  },
  // Only a tray sends this; a venue's board has no dice to test.
  table() {
    byId("dice-link").hidden = false;
  },
});
onRotating(show);
rotatePages(document.querySelector("main"), ".card");
