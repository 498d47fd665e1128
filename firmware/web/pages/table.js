import { callGame, callThrow } from "./caller.js";
import { chartIn, race } from "./charts.js";
import { listThrows, correctionsIn, setCorrections } from "./disputes.js";
import { byId, fill, html, named, number, row, signed, table } from "./dom.js";
import { listen } from "./live.js";
import { offerNames, suggest } from "./naming.js";
import { nightCards } from "./league-cards.js";
import { holder, recordCards } from "./record-cards.js";
import { diceRow, emsFor, headline, lastThrow, marks, scores } from "./parts.js";
import { rotatePages } from "./paging.js";

const paintRace = chartIn(byId("race-chart"));
let game = null;
let throws = [];
let records = null;
let night = null;
let tableName = "";
let idle = false; // the tray has gone to rest, and nobody here has asked for its last game
let deadline = null;

const is = (status) => Boolean(game) && game.status === status;

function showTable(shown) {
  ({ game, name: tableName, idle } = shown);
  deadline = is("playing") && game.seconds_left > 0 ? performance.now() + 1000 * game.seconds_left : null;
  showWhatIsOn();
  callGame(game);
  offerNames(game);
  if (!game) return;
  const playing = game.status === "playing";
  byId("turn").className = playing ? `seat-${game.seat}` : "";
  fill(byId("turn"), headline(game));
  fill(byId("prompt"), playing && [html("span", {}, game.prompt), game.turn && html("span", { class: "quiet" }, game.turn)]);
  fill(byId("throw"), lastThrow(game));
  fill(byId("scores"), scores(game));
  byId("game").style.setProperty("--seats", game.players.length);
  byId("game").classList.toggle("with-card", Boolean(game.card));
  byId("game").classList.toggle("unscored", playing && game.sheet.length === 0);
  byId("game").classList.toggle("crowded", game.players.length > 4);
  (game.card ? showCard : showSheet)();
  listThrows(game);
  showBest();
  paintRace(race(game));
}

// Throws outside a game take the place of one that has ended, until the next begins.
function showWhatIsOn() {
  const free = throws.length > 0 && !is("playing");
  byId("free").hidden = !free;
  const on = Boolean(game) && !free && (game.status === "playing" || !idle);
  byId("waiting").hidden = on || free;
  document.body.classList.toggle("waiting", !on && !free);
  byId("last-game").hidden = !is("over");
  byId("game").hidden = !on;
  byId("title").textContent = on ? game.name : tableName;
  showSubtitle();
}

function showThrows(shown) {
  throws = shown;
  const [latest, ...earlier] = throws.map(({ dice, total }) => [diceRow(dice), html("b", { class: "total" }, number(total))]);
  fill(byId("free-latest"), latest);
  fill(byId("free-earlier"), earlier.map((parts) => html("li", {}, parts)));
  showWhatIsOn();
  callThrow(throws);
}

function heading({ name }) {
  const node = named(name);
  node.style.setProperty("--ems", emsFor(name));
  return node;
}

function showCard() {
  const rows = game.card.map(([label, points, would, box]) => {
    const marks = (seat) => [...new Set(correctionsIn(seat, box).map(({ how }) => how))].map((how) => html("span", { class: "corrected" }, how));
    const open = (seat) => (seat === game.seat && would !== null ? html("i", { class: "would" }, `+${would}`) : "");
    return row({}, label, ...points.map((filled, seat) => (filled === null ? open(seat) : [...marks(seat), number(filled)])));
  });
  fill(byId("sheet-body"), table(["Box", ...game.players.map(heading)], rows));
}

function showSubtitle() {
  if (byId("game").hidden) return fill(byId("subtitle"));
  const minutes = deadline && Math.max(1, Math.ceil((deadline - performance.now()) / 60000));
  const progress = game.status === "playing" && (minutes ? `${minutes} min left` : game.progress);
  const facts = [progress, game.lowest_wins && "lowest wins", game.rules, tableName];
  return fill(byId("subtitle"), facts.filter(Boolean).join(" · "), marks(game));
}

const corrected = (seat, round) => html("div", {}, correctionsIn(seat, round).map(({ how, dice }) => html("span", { class: "corrected" }, `${dice.join(" ")} was ${how}`)));

function showSheet() {
  const rows = game.sheet.map(([seat, round, points, total, note]) => {
    const who = [named(game.players[seat].name), html("small", {}, `${game.round_name} ${round}: ${note}`), corrected(seat, round)];
    return row({ class: `seat-${seat}` }, who, signed(points), number(total));
  });
  fill(
    byId("sheet-body"),
    rows.length ? table(["Turn", "Points", "Total"], rows.reverse()) : html("p", { class: "quiet" }, "No turns yet."),
    game.sheet_cut && html("p", { class: "quiet" }, "Earlier turns are in the game’s record."),
  );
}

function showCorrections(throws) {
  setCorrections(throws);
  if (game) (game.card ? showCard : showSheet)();
}

function showBest() {
  const played = records && game && records.all_time.find((each) => each.name === game.name);
  const best = played && played.bests.find((each) => each.rules === game.rules);
  fill(byId("to-beat"), best && ["House record: ", holder(best.game)]);
}

function showReview(sent) {
  const review = game && game.players.some((player) => player.loser) ? null : sent; // its score sheet says more
  byId("review").hidden = !review;
  byId("game").classList.toggle("reviewed", Boolean(review));
  if (!review) return;
  const digits = review.players.some((player) => Math.abs(player.par) > 200) ? 0 : 1;
  const rows = review.players.map(({ name, score, par, luck, choices }, seat) =>
    row({ class: `seat-${seat}` }, named(name), number(par, digits), signed(luck, digits), signed(choices, digits), number(score)),
  );
  fill(
    byId("review-body"),
    rows.length > 0 && table(["Player", "Par", "Luck", "Choices", "Score"], rows),
    html("p", { class: "quiet" }, review.note),
    review.players.map(
      ({ name, costliest }) => costliest && html("p", {}, html("b", {}, named(name), "’s costliest choice. "), costliest.text),
    ),
  );
}

function showTonight() {
  fill(byId("tonight"), nightCards(night), records && recordCards(records.tonight, "tonight", 5));
}

function showLeague(league) {
  night = league.night;
  showTonight();
}

function showRecords(shown) {
  records = shown;
  showTonight();
  suggest(records.regulars);
  showBest();
}

byId("last-game").addEventListener("click", () => {
  idle = false;
  showWhatIsOn();
});
new ResizeObserver(([{ target, contentRect }]) => {
  for (const side of ["width", "height"]) target.style.setProperty(`--${side}`, `${contentRect[side]}px`);
}).observe(byId("scores"));
listen({ corrected: showCorrections, table: showTable, throws: showThrows, review: showReview, records: showRecords, league: showLeague });
rotatePages(byId("review-body"), "tbody tr, p");
rotatePages(byId("sheet-body"), "tbody tr[class], p", 1); // the latest turns
rotatePages(byId("tonight"), ".card");
setInterval(() => deadline && showSubtitle(), 5000);
