// The form that a phone gets by scanning the QR code on the tray.

import { byId, fill, html, remembered, takeFragment } from "./dom.js";
import { post } from "./live.js";

const LONGEST_NAME = 24;
const store = remembered("naming");
// The code, the id of the game that it was scanned at, and by seat what is typed and the name that it would replace.
let form = store.get();
let game = null;
let builtFor = null;
const inputs = () => [...byId("seats").querySelectorAll("input")];
const shownName = ({ name, guest }) => (guest ? "" : name);

function takeCode() {
  const code = takeFragment();
  if (!code) return;
  form = store.set({ drafts: {}, ...form, code, fresh: true });
  if (game) offerNames(game);
}

export function offerNames(shown) {
  game = shown;
  if (!form || !game) return;
  if (form.game !== game.id && !form.fresh) return withdraw();
  const drafts = form.game === game.id ? form.drafts : {};
  if (form.fresh) builtFor = null;
  form = store.set({ code: form.code, game: game.id, drafts });
  if (builtFor !== game.id) buildForm();
  // Another phone may be naming other seats, so only the fields typed in here are this phone's.
  inputs().forEach((input, seat) => {
    const player = game.players[seat];
    const value = drafts[seat] ? drafts[seat].text : shownName(player);
    if (input.value !== value) input.value = value;
    Object.assign(input, { placeholder: player.name, disabled: player.house });
  });
}

function buildForm() {
  builtFor = game.id;
  const fields = game.players.map((_, seat) => {
    const input = html("input", { list: "regulars", maxlength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words", dir: "auto" });
    input.setAttribute("aria-describedby", `seat-fault-${seat}`);
    input.addEventListener("input", () => typed(seat, input.value));
    return [html("label", { class: `seat-${seat}` }, `Seat ${seat + 1}`, input), html("p", { id: `seat-fault-${seat}`, class: "fault", role: "alert" })];
  });
  fill(byId("seats"), fields);
  const wanted = game.players.some((player) => player.guest && !player.house) || Object.keys(form.drafts).length > 0;
  Object.assign(byId("naming"), { hidden: false, open: wanted });
  byId("named").textContent = byId("names-fault").textContent = "";
}

// A field that is put back as it was is no longer this phone's.
function typed(seat, text) {
  const player = game.players[seat];
  const { seen, shown } = form.drafts[seat] || { seen: player.name, shown: shownName(player) };
  form.drafts[seat] = { text, seen, shown };
  if (text === shown) delete form.drafts[seat];
  offerNames(game);
}

export function suggest(regulars) {
  fill(byId("regulars"), regulars.map((name) => html("option", { value: name })));
}

function withdraw() {
  form = builtFor = store.set(null);
  byId("naming").hidden = true;
  byId("named").textContent = "";
}

function showFault(words, seat) {
  for (const fault of byId("names").querySelectorAll(".fault")) fault.textContent = "";
  inputs().forEach((input, each) => input.setAttribute("aria-invalid", each === seat));
  const place = byId(`seat-fault-${seat}`) || byId("names-fault");
  place.textContent = words;
  if (words) place.scrollIntoView({ block: "center" });
}

async function send(event) {
  event.preventDefault();
  const { code, drafts } = form;
  const each = (key) => game.players.map((_, seat) => (drafts[seat] ? drafts[seat][key] : null));
  byId("named").textContent = "";
  const { error, seat, names } = await post("api/names", { code, names: each("text"), seen: each("seen") });
  showFault(error || "", seat);
  if (!form) return;
  if (error && drafts[seat]) drafts[seat].seen = names[seat];
  form = store.set({ ...form, drafts: error ? drafts : {} });
  if (error) return;
  byId("named").textContent = "The names are on the tray.";
  byId("naming").open = false;
}

byId("names").addEventListener("submit", send);
addEventListener("hashchange", takeCode);
takeCode();
