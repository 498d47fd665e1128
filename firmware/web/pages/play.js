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
let game = null;
let asked = false;

const isSeated = (name) => draft.players.some((seated) => seated.toLowerCase() === name.toLowerCase());

function chip(label, action, attributes = {}) {
  const button = html("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", () => {
    action();
    showPlayers();
  });
  return button;
}

function seatTyped() {
  for (const name of typed.value.split(",").map((part) => part.trim())) if (name && !isSeated(name)) draft.players.push(name);
  typed.value = "";
}

function showPlayers() {
  stored.set(draft);
  const seat = (name, at) => html("li", {}, chip([`${at + 1}. `, named(name || "Guest"), " ×"], () => draft.players.splice(at, 1), { class: "seated" }));
  fill(seats, draft.players.map(seat));
  const free = regulars.filter((name) => !isSeated(name)).map((name) => chip(named(name), () => draft.players.push(name)));
  fill(chips, chip("+ Add the name", seatTyped), chip("+ A guest", () => draft.players.push(GUEST)), free);
  if (game) count.textContent = draft.players.length ? `${counted(draft.players.length, "player")}. The first starts.` : "Tap the names in the order of play.";
}

async function send(values) {
  showPlayers(seatTyped());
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
  const picker = gamePicker(games, {}, (picked) => showPlayers((game = picked)));
  const parts = [picker, html("h2", {}, "Players"), count, seats, field("players", "A new name", typed), chips];
  fill(byId("asking"), form(parts, "Send to the tray", send));
}

typed.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  showPlayers(seatTyped());
});
addEventListener("hashchange", takeCode);
takeCode();
build().catch(() => (byId("notice").textContent = "The tray cannot be reached. Check the Wi-Fi, and load this page again."));
listen({
  records(records) {
    if (String(records.regulars) !== String(regulars)) showPlayers((regulars = records.regulars));
  },
  table(table) {
    if (asked && table.game && table.game.status === "playing") location.assign(".");
  },
});
