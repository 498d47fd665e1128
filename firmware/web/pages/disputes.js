// Marks on the score sheet for throws that were typed or fixed, and every throw with the camera's picture.

import { byId, fill, html, named } from "./dom.js";
import { diceRow, tag } from "./parts.js";

let corrected = [];
let game = null;
let asked = 0;
let rows = new Map(); // by what each shows, so that a picture stays open while the game goes on

export const setCorrections = (marks) => (corrected = marks);

// `turn` is a round, or the name of a box.
export const correctionsIn = (seat, turn) => corrected.filter(([by, within]) => by === seat && within === turn).map(([, , how, dice]) => ({ how, dice }));

function pictureOf(index, title) {
  const picture = html("img", { src: `api/throws/${index}.jpg?${Date.now()}`, alt: `What the camera saw: ${title}` });
  picture.onerror = () => picture.replaceWith(html("p", { class: "quiet" }, "There is no picture for phones. Try the score sheet on the tray."));
  return picture;
}

function throwRow({ index, seat, round, dice, source }, pictures) {
  const title = html("span", {}, seat === null ? "The count" : named(game.players[seat].name), `, ${game.round_name.toLowerCase()} ${round}`);
  const [heading, place] = [html("p", {}, title, source !== "camera" && tag(source)), html("div")];
  const button = html("button", { "aria-expanded": false }, "Picture");
  button.addEventListener("click", () => {
    const open = button.getAttribute("aria-expanded") !== "true";
    button.setAttribute("aria-expanded", open);
    fill(place, open && pictureOf(index, title.textContent));
  });
  return html("li", {}, html("div", {}, heading, diceRow(dice)), pictures && button, place);
}

export async function listThrows(shown = game) {
  game = shown;
  if (!game || !byId("throws").open) return;
  const turn = ++asked;
  const answer = await fetch("api/throws").then((response) => response.json()).catch(() => ({}));
  if (turn !== asked || !answer.throws || !game) return;
  const known = answer.throws.filter(({ seat }) => seat === null || game.players[seat]).reverse();
  const keyOf = (each) => JSON.stringify([game.id, each, each.seat === null || game.players[each.seat].name, answer.pictures]);
  rows = new Map(known.map((each) => [keyOf(each), rows.get(keyOf(each)) || throwRow(each, answer.pictures)]));
  fill(byId("throws-list"), [...rows.values()]);
  byId("throws-note").textContent = !rows.size ? "No throws yet." : answer.pictures ? "" : "The camera’s pictures are on the tray, under “Score sheet” in its menu.";
}

byId("throws").addEventListener("toggle", () => listThrows());
