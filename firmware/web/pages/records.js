import { byId, fill, html, named, number } from "./dom.js";
import { listen } from "./live.js";
import { marks, recordCards, tag } from "./parts.js";
import { rotatePages } from "./paging.js";

function result(game) {
  const when = new Date(1000 * game.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const players = game.players.map(({ name, score, winner }) =>
    html("p", { class: "result" }, named(name), winner && game.players.length > 1 && tag("winner"), html("b", {}, number(score))),
  );
  const facts = [when, game.table, game.rules].filter(Boolean).join(" · ");
  return html("li", { class: "card" }, html("h3", {}, game.name), html("p", { class: "quiet" }, facts, marks(game)), players);
}

listen({
  records(records) {
    for (const period of ["tonight", "all_time"]) fill(byId(period), recordCards(records[period]));
    fill(byId("recent"), records.recent.length ? records.recent.map(result) : html("li", { class: "quiet" }, "None yet."));
  },
  // Only a tray sends this; a venue's board has no dice to test.
  table() {
    byId("dice-link").hidden = false;
  },
});
rotatePages(document.querySelector("main"), ".card");
