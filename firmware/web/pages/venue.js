import { byId, fill, html, named } from "./dom.js";
import { listen } from "./live.js";
import { nightCards } from "./league-cards.js";
import { recordCards } from "./record-cards.js";
import { headline, lastThrow, marks, scores, tag } from "./parts.js";
import { rotatePages } from "./paging.js";

function tableCard({ name, online, game }) {
  const facts = game && [game.name, game.status === "playing" && game.progress, game.rules].filter(Boolean).join(" · ");
  return html(
    "section",
    { class: online ? "card live" : "card offline" },
    html("h2", {}, named(name), !online && tag("offline")),
    html("p", { class: "quiet" }, game ? [facts, marks(game)] : "No game yet"),
    game && [html("h3", {}, headline(game)), scores(game), ...lastThrow(game).flat()],
  );
}

listen({
  venue({ broker, tables }) {
    const idle = tables.length ? "" : "No table has called in yet.";
    byId("notice").textContent = broker ? idle : "Waiting for the broker…";
    tables.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    fill(byId("tables"), tables.map(tableCard));
  },
  records(records) {
    for (const period of ["tonight", "all_time"]) {
      fill(byId(period), records[period].length ? recordCards(records[period], period, 5) : html("p", { class: "quiet" }, "No records yet."));
    }
  },
  league({ night }) {
    const cards = nightCards(night);
    fill(byId("night"), cards).parentNode.hidden = cards.length === 0;
  },
});
rotatePages(document.querySelector("main"), ".card");
