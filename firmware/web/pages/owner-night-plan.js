// The owner's page: what is chosen for a dice night.

import { html, points, row, table } from "./dom.js";
import { aside, field, form, input, withValue } from "./forms.js";
import { gamePicker } from "./game-picker.js";

const USUAL = { rounds: 3, seats: 5, finalists: 4, paper: 0 };

export const numberInput = (value) => withValue(input({ inputmode: "numeric", maxlength: 4 }), value);

export const dateInput = (value) => withValue(input({ type: "date" }), value);

// By the phone's clock, since a tray may not know the date.
export const today = () => new Date(Date.now() - 60000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);

// `plan` has the values to start from, and may lack any but the date and the scale.
export function planForm(games, plan, verb, send) {
  const start = { ...USUAL, ...plan };
  const [seats, finalists] = [numberInput(start.seats), numberInput(start.finalists)];
  const fitTo = (game) => [seats, finalists].forEach((each) => each.value > game.most && (each.value = game.most));
  const fields = [
    gamePicker(games, start, fitTo),
    field("date", "Date", dateInput(start.date)),
    html(
      "div",
      { class: "pair" },
      field("rounds", "Rounds", numberInput(start.rounds), "Before the final."),
      field("finalists", "In the final", finalists, "0 for no final."),
      field("seats", "Seats at a table", seats),
      field("paper", "Tables on paper", numberInput(start.paper), "They get no tray."),
    ),
    field("scale", "Points by place", withValue(input({ maxlength: 80 }), start.scale.join(", ")), "The winner’s first. They are stretched to fit each table, with the same average."),
  ];
  return form(fields, verb, send);
}

export function pointsBySize(scales) {
  const rows = Object.entries(scales).map(([size, scale]) => row({}, size, html("span", { class: "scale" }, scale.map(points).join(", "))));
  return [aside("Players who tie share their places’ points."), table(["Players", "Points by place"], rows)];
}
