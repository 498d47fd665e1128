// The page that the idle display's code leads to. It asks for a game, which a press at the table then starts.

import { byId, counted, fill, html, named, remembered, takeFragment } from "./dom.js";
import { field, form, input } from "./forms.js";
import { gamePicker } from "./game-picker.js";
import { listen, post } from "./live.js";

const LONGEST_NAME = 24;
const GUEST = "";
const stored = remembered("play");
const draft = { code: null, players: [], ...stored.get() };
const [seats, chips] = [html("ol", { class: "chips", "aria-label": "In the order of play" }), html("div", { class: "chips" })];
const count = html("p", { class: "quiet", role: "status" });
const typed = input({ maxlength: 8 * LONGEST_NAME, autocapitalize: "words" });
let regulars = [];
let asked = false;

const seatOf = (name) => draft.players.findIndex((seated) => seated.toLowerCase() === name.toLowerCase());

function chip(label, action, attributes = {}) {
  const button = html("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", () => {
    action();
    showPlayers();
  });
  return button;
}

function seatTyped() {
  for (const name of typed.value.split(",").map((part) => part.trim())) if (name && seatOf(name) < 0) draft.players.push(name);
  typed.value = "";
  showPlayers();
}

function showPlayers() {
  stored.set(draft);
  const seat = (name, at) => html("li", {}, chip([`${at + 1}. `, named(name || "Guest"), " ×"], () => draft.players.splice(at, 1), { class: "seated" }));
  fill(seats, draft.players.map(seat));
  [...chips.children].forEach((button, at) => button.setAttribute("aria-pressed", seatOf(regulars[at]) >= 0));
  count.textContent = draft.players.length ? `${counted(draft.players.length, "player")}, in the order of play:` : "";
}

function showRegulars(names) {
  regulars = names;
  const toggle = (name) => (seatOf(name) < 0 ? draft.players.push(name) : draft.players.splice(seatOf(name), 1));
  fill(chips, names.map((name) => chip(named(name), () => toggle(name))));
  showPlayers();
}

async function send(values) {
  seatTyped();
  const answer = await post("api/play", { ...values, code: draft.code, players: draft.players });
  if (answer.error) throw answer;
  asked = true;
  return "It is on the tray. Press Start there.";
}

function takeCode() {
  draft.code = takeFragment() || draft.code;
  stored.set(draft);
  byId("notice").textContent = draft.code ? "" : "Scan the code on the tray’s display to start a game.";
}

async function build() {
  const { games } = await fetch("api/games").then((response) => response.json());
  const adding = html("div", { class: "chips" }, chip("Add the name", seatTyped), chip("Add a guest", () => draft.players.push(GUEST)));
  const parts = [gamePicker(games), html("h2", {}, "Who is playing?"), chips, field("players", "A new name", typed), adding, count, seats];
  showPlayers();
  fill(byId("asking"), form(parts, "Send to the tray", send));
}

typed.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  seatTyped();
});
addEventListener("hashchange", takeCode);
takeCode();
build().catch(() => (byId("notice").textContent = "The tray cannot be reached. Check the Wi-Fi, and load this page again."));
listen({
  records(records) {
    const names = records.regulars.sort((a, b) => a.localeCompare(b));
    if (String(names) !== String(regulars)) showRegulars(names);
  },
  table(table) {
    if (asked && table.game && table.game.status === "playing") location.assign(".");
  },
});
