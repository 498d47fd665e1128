// The owner's page: Wi-Fi, the clock, and several tables.

import { fill, html, named } from "./dom.js";
import { aside, field, form, input, words } from "./forms.js";
import { ask, watch } from "./owner-api.js";

const PAUSE = 2000;
const WEEK = 7 * 86400000;

// A part that is drawn again whenever what the tray says of it changes.
async function following(pick, draw) {
  const node = html("div", { class: "stack", "aria-live": "polite" });
  let last;
  async function refresh() {
    const state = pick(await ask("state"));
    if (JSON.stringify(state) !== last) fill(node, draw(state, refresh));
    last = JSON.stringify(state);
  }
  await refresh();
  setTimeout(() => node.isConnected && watch(node, PAUSE, refresh), PAUSE);
  return Object.assign(node, { refresh });
}

function wifiStatus({ hotspot, network, doing, problem }, refresh) {
  if (doing) return [words(`${doing}…`), aside("If this page loses the tray, put the phone on the same network and scan a new code from the owner’s menu.")];
  const where = hotspot
    ? ["The tray’s hotspot is on: ", html("b", {}, hotspot.name), ", with the password ", html("b", {}, hotspot.password), "."]
    : network === null
      ? "The tray is on no Wi-Fi network."
      : ["The tray is on ", html("b", {}, named(network)), "."];
  async function toggle() {
    if (!confirm("This page may lose the tray. The owner’s menu on the tray opens it again. Go on?")) return;
    await ask("hotspot", { on: !hotspot });
    await refresh();
  }
  return [words(where), problem && html("p", { class: "fault" }, problem), form([], hotspot ? "Stop the hotspot" : "Start the hotspot", toggle, "plain")];
}

export async function wifi() {
  if (!(await ask("state")).wifi) return aside("This computer’s Wi-Fi is not the tray’s to change.");
  const inRange = html("datalist", { id: "networks" });
  ask("networks").then(({ networks }) => fill(inRange, networks.map((name) => html("option", { value: name }))), () => {});
  const status = await following((state) => state.wifi, wifiStatus);
  const fields = [
    html("h2", {}, "Join a network"),
    field("name", "Network’s name", input({ list: "networks" })),
    field("password", "Its password", input(), "Empty if it has none."),
    aside("If that fails, the hotspot comes on within a minute or so, and this page says why."),
  ];
  async function join(values, whole) {
    await ask("join", values);
    whole.elements.password.value = "";
    await status.refresh();
    status.scrollIntoView({ block: "center" });
  }
  return [status, inRange, form(fields, "Join", join)];
}

export async function clock() {
  const { settable } = (await ask("state")).clock;
  const shown = await following(
    (state) => state.clock,
    ({ shows, trusted }) => [words("The tray says ", html("b", {}, shows), "."), !trusted && aside("It has no way to check that, so it may be wrong.")],
  );
  async function set() {
    const now = Date.now();
    const offsets = Array.from({ length: 52 }, (_, week) => -new Date(now + week * WEEK).getTimezoneOffset());
    await ask("clock", { now: now / 1000, offsets, zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
    await shown.refresh();
    return "The time and the time zone are set.";
  }
  return [shown, settable ? form([], "Set it from this phone", set) : aside("This computer keeps its own time.")];
}

function venueStatus({ role, code, board, broker, fault }, refresh) {
  const change = (body) => ask("venue", body).then(refresh);
  const joining = form(field("venue.join", role ? "The host’s new code" : "Or the host’s code", input({ autocapitalize: "characters" })), "Join the board", (values) => change({ code: values["venue.join"] }), "plain");
  if (role === "host") {
    const stop = () => (confirm("The other trays will need a new code to join again. Stop?") ? change({}) : "");
    return [
      words("This tray hosts the board", broker ? "." : ", which is starting. If it does not, see the bug report’s log."),
      code ? [words("On each other tray’s page, under “Several tables”, type:"), html("p", { class: "code" }, code)] : aside("It needs a network before others can join."),
      board && words("For the TV: ", html("a", { href: board }, board)),
      form([], "Stop hosting", stop, "plain"),
    ];
  }
  if (role === "guest") {
    const away = fault ?? "It cannot reach the host just now. If the host is on, its address or its card may have changed: type the code that it shows now.";
    return [words("This tray has joined another’s board. ", broker ? "It is connected." : away), !broker && joining, form([], "Leave the board", () => change({}), "plain")];
  }
  return [
    words("Trays on one network can share a board and their records. One hosts it, and the others join."),
    broker !== null && aside("Either takes the place of the MQTT broker in this tray’s settings, until you stop."),
    form([], "Host the board here", () => change({ host: true })),
    joining,
  ];
}

export const venue = () => following((state) => ({ ...state.venue, broker: state.broker }), venueStatus);
