import { chartIn, faceShares } from "./charts.js";
import { byId, fill, number, row, table } from "./dom.js";
import { listen } from "./live.js";
import { tag } from "./parts.js";

const PAUSE = 2000;
const paintFaces = chartIn(byId("faces-chart"));
const percent = (share) => `${number(100 * share, 1)}%`;
let timer;

async function refresh() {
  const fairness = await fetch("api/fairness")
    .then((response) => response.json())
    .catch(() => ({ error: "The tray cannot be reached." }));
  byId("headline").textContent = fairness.error || fairness.headline;
  if (fairness.error) return;
  byId("verdict").textContent = fairness.verdict;
  byId("detail").textContent = fairness.detail;
  byId("scope").textContent = fairness.scope;
  paintFaces(faceShares(fairness.faces));
  const rows = fairness.faces.map(({ face, count, share, low, high, suspect }) =>
    row({}, [face, suspect && tag("suspect")], number(count), percent(share), `${percent(low)} to ${percent(high)}`),
  );
  fill(byId("faces"), table(["Face", "Seen", "Share", "Could really be"], rows));
}

listen({
  table() {
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE);
  },
});
refresh();
