// The form that a phone gets by scanning the QR code on the tray.

import { byId, fill, html } from "./dom.js";

const LONGEST_NAME = 24;
let code = null;
let offeredFor = null; // the id of the game that the code was scanned at
let game = null;
const typedIn = new Set();
const inputs = () => [...byId("seats").querySelectorAll("input")];

function takeCode() {
  if (location.hash.length < 2) return;
  code = location.hash.slice(1);
  offeredFor = null;
  // Out of the address, so that sharing the page does not share the code.
  history.replaceState(null, "", location.pathname);
  if (game) offerNames(game);
}

export function offerNames(shown) {
  game = shown;
  if (offeredFor && offeredFor !== game?.id) withdraw("");
  if (!code || !game) return;
  if (!offeredFor) buildForm();
  // Another phone may be naming other seats, so only the fields typed in here are this phone's.
  inputs().forEach((input, seat) => {
    const { name, guest, house } = game.players[seat];
    if (!typedIn.has(input)) Object.assign(input, { value: guest ? "" : name, placeholder: name, disabled: house });
  });
}

function buildForm() {
  offeredFor = game.id;
  const fields = game.players.map((_, seat) => {
    const input = html("input", { list: "regulars", maxlength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words", dir: "auto" });
    return html("label", { class: `seat-${seat}` }, `Seat ${seat + 1}`, input);
  });
  fill(byId("seats"), fields);
  Object.assign(byId("naming"), { hidden: false, open: game.players.some((player) => player.guest && !player.house) });
  byId("named").textContent = "";
}

export function suggest(regulars) {
  fill(byId("regulars"), regulars.map((name) => html("option", { value: name })));
}

function withdraw(reason) {
  code = offeredFor = null;
  byId("naming").hidden = true;
  byId("named").textContent = reason;
}

async function send(event) {
  event.preventDefault();
  const names = inputs().map((input) => (typedIn.has(input) ? input.value : null));
  try {
    const response = await fetch("api/names", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ code, names }),
    });
    const { error } = await response.json();
    if (response.status === 403) return withdraw(error);
    byId("named").textContent = error ?? "The names are on the tray.";
    byId("naming").open = !response.ok;
    if (response.ok) typedIn.clear();
  } catch {
    byId("named").textContent = "The tray cannot be reached. Check the Wi-Fi and try again.";
  }
}

byId("names").addEventListener("submit", send);
byId("names").addEventListener("input", (event) => typedIn.add(event.target));
addEventListener("hashchange", takeCode);
takeCode();
