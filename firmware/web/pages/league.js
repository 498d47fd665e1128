import { byId, fill, html, points, remembered } from "./dom.js";
import { options } from "./forms.js";
import { currentTables, fixtureCard, isOpen, nightStandings, pastNights, progress, seasonStandings, whereIs } from "./league-cards.js";
import { listen } from "./live.js";
import { onRotating, rotatePages, rotating } from "./paging.js";
import { listed } from "./parts.js";
import { inRuns } from "./ranking.js";

const ONE_PAGE = 6; // tables; a draw that fits comes round again after each page of standings
const me = remembered("player", "localStorage");
let league = null;
let mine = me.get();
let offered = null;

// Where a player sits next, as a headline and a line more.
function seatOf(name, night) {
  const own = night.tables.filter((table) => table.players.some((player) => player.name === name));
  const table = own.find(isOpen);
  const row = night.standings.find((each) => each.name === name);
  if (table) {
    const others = table.players.map((player) => player.name).filter((other) => other !== name);
    return [[table.title, html("br"), whereIs(table)], ["With ", ...listed(others), "."]];
  }
  const standing = row && row.played > 0 && `Place ${row.rank} of ${night.standings.length}, with ${points(row.points)} points.`;
  if (night.over) return ["The night is over.", standing];
  if (!night.present.includes(name)) return ["You are not checked in.", standing];
  return [night.next ? "Wait for the next draw." : "You have no more games tonight.", standing];
}

// A list that is open on a phone would close if it were filled again.
function offerNames({ night, season }) {
  const names = [...new Set([...night.standings, ...season.standings].map((row) => row.name))].sort((a, b) => a.localeCompare(b));
  if (!names.includes(mine)) mine = null;
  if (offered !== JSON.stringify(names)) fill(byId("me"), options([["", "Choose your name"], ...names.map((name) => [name, name])]));
  offered = JSON.stringify(names);
  byId("me").value = mine || "";
}

function show() {
  if (!league) return;
  const { here, night, season } = league;
  const absent = here ? "No dice night yet. The owner begins one from the owner’s page." : "Dice nights are shown by the tray that hosts the board.";
  byId("notice").textContent = night ? "" : absent;
  for (const part of document.querySelectorAll("main > section, #export")) part.hidden = !night;
  fill(byId("subtitle"), night && [`${night.game} · `, progress(night)]);
  if (!night) return;
  offerNames(league);
  const marked = rotating() ? null : mine;
  const runs = (rows) => (rotating() || rows.length === 0 ? inRuns(rows) : [rows]);
  const [now, more] = mine ? seatOf(mine, night) : [];
  fill(byId("seat-now"), now);
  fill(byId("seat-more"), more);
  const tables = night.over && rotating() ? [] : currentTables(night);
  const cards = tables.map((table) => fixtureCard(table, marked));
  if (tables.length <= ONE_PAGE) cards.forEach((card, at) => card.classList.toggle("live", isOpen(tables[at])));
  const code = html("img", { src: "league.svg", alt: "A QR code for this page" });
  code.onerror = () => code.parentNode.remove();
  const invitation = !night.over && html("article", { class: "card code-card" }, code, html("p", {}, "Scan to find your table"));
  const sections = {
    draw: cards.length > 0 && [cards, invitation],
    night: nightStandings(night, runs(night.standings), marked),
    season: seasonStandings(season, runs(season.standings), marked),
    winners: pastNights(season),
  };
  for (const [id, parts] of Object.entries(sections)) fill(byId(id), parts).parentNode.hidden = !byId(id).firstChild;
}

byId("me").addEventListener("change", () => {
  mine = me.set(byId("me").value || null);
  show();
});
listen({
  league(shown) {
    league = shown;
    show();
  },
  // Only a tray sends this; a venue's board has no dice to test.
  table() {
    byId("dice-link").hidden = false;
  },
});
onRotating(show);
rotatePages(document.querySelector("main"), ".cards > .card");
